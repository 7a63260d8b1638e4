find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(GEOS CONFIG REQUIRED)
find_package(GeographicLib CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

sprawl_module(USES core prefab city
  PRIVATE sprawl_header_libraries BZip2::BZip2 EXPAT::EXPAT GEOS::geos_c GeographicLib::GeographicLib ZLIB::ZLIB)
