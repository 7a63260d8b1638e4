# Part of `cmake --install`: the public headers of `modules`, and what they include. `links` is the build's include/.
cmake_policy(VERSION 3.25)

# Code that sprawl_add_shaders() generates includes the last two.
set(waiting game/game.h shader/detail/joined_programs.h shader/detail/constant_layout.h)
foreach(module IN LISTS modules)
  set(root "${links}/${module}/sprawl")
  file(GLOB headers RELATIVE "${root}" "${root}/${module}/*.h" "${root}/${module}/*/*.h")
  # The folders of `import` are its readers' insides, and the rest of `game` is a sample.
  list(FILTER headers EXCLUDE REGEX "/detail/|^import/.*/|^game/")
  list(APPEND waiting ${headers})
endforeach()

set(done "")
while(waiting)
  list(POP_BACK waiting header)
  if(header IN_LIST done)
    continue()
  endif()
  list(APPEND done ${header})
  string(REGEX MATCH "^[^/]+" module ${header})
  cmake_path(GET header PARENT_PATH folder)
  set(file "${links}/${module}/sprawl/${header}")
  file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/include/sprawl/${folder}")
  file(STRINGS "${file}" included REGEX "^#include <sprawl/")
  list(TRANSFORM included REPLACE "^#include <sprawl/([^>]+)>.*" "\\1")
  list(APPEND waiting ${included})
endwhile()
