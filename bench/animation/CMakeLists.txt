add_executable(bench_animation main.cpp)
target_include_directories(bench_animation PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(bench_animation PRIVATE Sprawl::cast Sprawl::cook Sprawl::import)
