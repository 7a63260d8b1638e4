find_package(nlohmann_json CONFIG REQUIRED)
sprawl_test(Sprawl::jobs nlohmann_json::nlohmann_json)
