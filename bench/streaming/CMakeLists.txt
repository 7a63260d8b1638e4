add_executable(bench_streaming main.cpp)
target_include_directories(bench_streaming PRIVATE ..)
target_link_libraries(bench_streaming PRIVATE Sprawl::world)
