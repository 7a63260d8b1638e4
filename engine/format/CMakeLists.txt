find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
find_package(zstd CONFIG REQUIRED)
sprawl_module(USES math core memory PRIVATE meshoptimizer::meshoptimizer zstd::libzstd)
