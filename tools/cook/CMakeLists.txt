find_package(meshoptimizer CONFIG REQUIRED)
sprawl_module(USES math core memory jobs format animation prefab PRIVATE meshoptimizer::meshoptimizer sprawl_header_libraries)
