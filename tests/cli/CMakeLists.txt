sprawl_test(nlohmann_json::nlohmann_json)
add_dependencies(test_cli sprawl)
target_compile_definitions(test_cli PRIVATE SPRAWL_PROGRAM="$<TARGET_FILE:sprawl>")
