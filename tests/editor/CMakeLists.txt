sprawl_test(Sprawl::editor)
add_dependencies(test_editor sprawl)
target_compile_definitions(test_editor PRIVATE SPRAWL_EXAMPLE_WORLD="${PROJECT_SOURCE_DIR}/examples/world")

add_test(NAME editor.browser COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/browser_test.sh" "$<TARGET_FILE:sprawl>" "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(editor.browser PROPERTIES LABELS editor TIMEOUT 600 SKIP_RETURN_CODE 77)
