# Test programs: one for each folder under tests/, all built by the target `sprawl_tests`.
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(sprawl_tests)
sprawl_precompiled_header(sprawl_tests_pch
  HEADERS <gtest/gtest.h> <filesystem> <fstream> <random> <vector> OPTIONS -O1 LINKS GTest::gtest)

# sprawl_test([ONE_PROCESS] library...)
# Makes test_<folder> from every .cpp under the current folder. Headers in tests/support/ are "support/...".
# ONE_PROCESS runs the folder as a single CTest entry, for tests that share something slow to make, such as a device.
function(sprawl_test)
  cmake_parse_arguments(arg "ONE_PROCESS" "" "" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target test_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  sprawl_join_sources(${target} ${sources})
  target_compile_options(${target} PRIVATE -O1)
  target_precompile_headers(${target} REUSE_FROM sprawl_tests_pch)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE GTest::gtest_main Boost::headers ${arg_UNPARSED_ARGUMENTS})
  add_dependencies(sprawl_tests ${target})
  if(arg_ONE_PROCESS)
    add_test(NAME ${folder} COMMAND ${target})
    set_tests_properties(${folder} PROPERTIES LABELS ${folder} TIMEOUT 1500)
  else()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder} TIMEOUT 300)
  endif()
endfunction()
