find_package(Jolt CONFIG REQUIRED)
sprawl_mend_jolt()

add_executable(bench_physics main.cpp plain_jolt.cpp)
target_include_directories(bench_physics PRIVATE ..)
set_source_files_properties(plain_jolt.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
target_link_libraries(bench_physics PRIVATE Sprawl::physics Jolt::Jolt)
