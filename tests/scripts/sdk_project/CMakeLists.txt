# A project of its own, which knows only the installed SDK.
cmake_minimum_required(VERSION 3.29)
project(Scale CXX)
find_package(Sprawl 0.1 REQUIRED)

add_executable(scale main.cpp)
target_link_libraries(scale PRIVATE Sprawl::gpu)
target_compile_definitions(scale PRIVATE BIAS=${BIAS})
sprawl_add_shaders(scale CHECK_ARRAYS scale_shader.h)
