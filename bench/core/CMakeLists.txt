find_package(mimalloc CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Taskflow CONFIG REQUIRED)

add_executable(bench_core main.cpp allocation.cpp jobs.cpp scripts.cpp)
target_include_directories(bench_core PRIVATE ..)
# mimalloc exports malloc and operator new. With the system's libraries ahead of it, theirs are found first.
target_link_libraries(bench_core PRIVATE Sprawl::jobs stdc++ c mimalloc TBB::tbb Taskflow::Taskflow)
