cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug")
# No language yet, so that Sprawl can choose the compiler.
project(Game LANGUAGES NONE)

find_package(Sprawl 0.1 CONFIG)
if(NOT Sprawl_FOUND)
  message(FATAL_ERROR "This game needs Sprawl's SDK. In Sprawl's checkout, run\n  ./run install ~/sprawl-sdk\n"
                      "and then give CMake\n  -DCMAKE_PREFIX_PATH=\"$HOME/sprawl-sdk\"\n")
endif()
enable_language(CXX)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE Sprawl::play)
sprawl_add_shaders(game look_shader.h)
sprawl_add_world(game world.toml)
