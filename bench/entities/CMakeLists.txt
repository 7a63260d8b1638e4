find_package(EnTT CONFIG REQUIRED)

add_executable(bench_entities main.cpp)
target_include_directories(bench_entities PRIVATE ..)
target_link_libraries(bench_entities PRIVATE Sprawl::entity EnTT::EnTT)
