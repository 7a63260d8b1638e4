find_package(GEOS CONFIG REQUIRED)
sprawl_module(USES math format prefab PRIVATE GEOS::geos_c)
# Descriptions are aggregates whose later fields are meant to be left out.
target_compile_options(sprawl_city PRIVATE -Wno-missing-field-initializers)
