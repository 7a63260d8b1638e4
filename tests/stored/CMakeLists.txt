find_package(nlohmann_json CONFIG REQUIRED)
sprawl_test(ONE_PROCESS Sprawl::game nlohmann_json::nlohmann_json)
add_dependencies(test_stored sprawl)
target_compile_definitions(test_stored PRIVATE SPRAWL_PROGRAM="$<TARGET_FILE:sprawl>"
  SPRAWL_STORED="${CMAKE_CURRENT_SOURCE_DIR}")
