find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(GEOS CONFIG REQUIRED)
find_package(GeographicLib CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

sprawl_module(USES math core trace reflect format ui entity prefab city
  PRIVATE sprawl_header_libraries BZip2::BZip2 EXPAT::EXPAT GEOS::geos_c GeographicLib::GeographicLib ZLIB::ZLIB
          draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
