cmake_minimum_required(VERSION 3.29)
project(Sprawl VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)
include(cmake/shaders.cmake)

sprawl_add_folders(engine)
add_subdirectory(game)
sprawl_add_folders(tools)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  include(cmake/testing.cmake)
  sprawl_add_folders(tests EXCLUDE_FROM_ALL)
  sprawl_add_folders(examples EXCLUDE_FROM_ALL)
  sprawl_add_folders(bench EXCLUDE_FROM_ALL)
endif()
