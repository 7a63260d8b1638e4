find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
sprawl_module(USES math core scene render PUBLIC nlohmann_json::nlohmann_json PRIVATE sprawl_header_libraries ZLIB::ZLIB)
