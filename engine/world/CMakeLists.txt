find_package(hwy CONFIG REQUIRED)
sprawl_module(USES math core memory trace jobs format resource scene PRIVATE hwy::hwy)
# Highway otherwise wants AES before it uses AVX2.
target_compile_definitions(sprawl_world PRIVATE HWY_DISABLE_PCLMUL_AES)
