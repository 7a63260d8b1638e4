# The tests pack their fixtures, and work out their answers, with these libraries.
foreach(package BZip2 GEOS GeographicLib ZLIB draco meshoptimizer nlohmann_json)
  find_package(${package} REQUIRED)
endforeach()

sprawl_test(Sprawl::import Sprawl::cook sprawl_header_libraries BZip2::BZip2 GEOS::geos_c GeographicLib::GeographicLib ZLIB::ZLIB
  draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
target_sources(test_import PRIVATE ../city/built_city.cpp)
add_dependencies(test_import sprawl)
target_compile_definitions(test_import PRIVATE SPRAWL_PROGRAM="$<TARGET_FILE:sprawl>"
  SPRAWL_EXAMPLE_WORLD="${PROJECT_SOURCE_DIR}/examples/world")
