sprawl_test(ONE_PROCESS)
target_sources(test_shaderc PRIVATE "${PROJECT_SOURCE_DIR}/tools/shaderc/layout_check.cpp")
target_include_directories(test_shaderc PRIVATE "${PROJECT_SOURCE_DIR}/tools/shaderc")
target_compile_definitions(test_shaderc PRIVATE
  SHADERC_PROGRAM="$<TARGET_FILE:sprawl-shaderc>" SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(test_shaderc sprawl-shaderc)
