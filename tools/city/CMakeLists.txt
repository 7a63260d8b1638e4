find_package(GEOS CONFIG REQUIRED)
sprawl_module(USES math format prefab PRIVATE GEOS::geos_c)
