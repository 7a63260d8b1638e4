find_package(nlohmann_json CONFIG REQUIRED)
sprawl_module(USES game cook picture PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(sprawl_remote PRIVATE SPRAWL_VERSION="${PROJECT_VERSION}")
