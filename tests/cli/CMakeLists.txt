find_package(nlohmann_json CONFIG REQUIRED)
sprawl_test(nlohmann_json::nlohmann_json)
add_dependencies(test_cli sprawl device_loss)
target_compile_definitions(test_cli PRIVATE SPRAWL_PROGRAM="$<TARGET_FILE:sprawl>"
  SPRAWL_DEVICE_LOSS="$<TARGET_FILE:device_loss>" SPRAWL_SOAK="${PROJECT_SOURCE_DIR}/scripts/soak.py")
