find_package(nlohmann_json CONFIG REQUIRED)
sprawl_test(Sprawl::memory nlohmann_json::nlohmann_json)
