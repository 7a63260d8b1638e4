add_executable(bench_remote main.cpp)
target_link_libraries(bench_remote PRIVATE Sprawl::remote Sprawl::import)
target_precompile_headers(bench_remote REUSE_FROM sprawl_tools_pch)
