add_executable(bench_ui main.cpp)
target_link_libraries(bench_ui PRIVATE Sprawl::ui)
target_precompile_headers(bench_ui REUSE_FROM sprawl_tools_pch)
