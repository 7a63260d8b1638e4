# sprawl_example(library...)
# Makes example_<folder> from main.cpp, and a test that compares what it prints with output.txt.
function(sprawl_example)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target example_${folder})
  add_executable(${target} main.cpp)
  target_link_libraries(${target} PRIVATE ${ARGN})
  target_precompile_headers(${target} REUSE_FROM sprawl_tools_pch)
  add_dependencies(sprawl_tests ${target})
  add_test(NAME ${target}
    COMMAND bash -o pipefail -c [["$0" | diff "$1" -]] $<TARGET_FILE:${target}> "${CMAKE_CURRENT_SOURCE_DIR}/output.txt")
  set_tests_properties(${target} PROPERTIES LABELS examples TIMEOUT 60)
endfunction()
