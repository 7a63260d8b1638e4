find_package(zstd CONFIG REQUIRED)
sprawl_module(USES math core memory PRIVATE zstd::libzstd)
