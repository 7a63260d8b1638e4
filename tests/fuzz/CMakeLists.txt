# Every preset compiles the sources, so that they are linted. Only `asan` links them, as fuzz_world and fuzz_import.
add_library(fuzz_world_sources OBJECT read_world.cpp seeds.cpp main.cpp ../format/fixtures.cpp)
target_compile_options(fuzz_world_sources PRIVATE -O1)
target_precompile_headers(fuzz_world_sources REUSE_FROM sprawl_tests_pch)
target_include_directories(fuzz_world_sources PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_world_sources PUBLIC Sprawl::format GTest::gtest Boost::headers)

add_library(fuzz_import_sources OBJECT decode_input.cpp)
target_compile_options(fuzz_import_sources PRIVATE -O1)
target_include_directories(fuzz_import_sources PUBLIC "$<TARGET_PROPERTY:sprawl_import,INCLUDE_DIRECTORIES>")

if(SPRAWL_SANITIZERS MATCHES "address")
  # Only the decoders guide the fuzzer. Other programs that link them ignore the counters.
  target_compile_options(sprawl_format PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  add_executable(fuzz_world)
  target_link_libraries(fuzz_world PRIVATE fuzz_world_sources)
  target_link_options(fuzz_world PRIVATE -fsanitize=fuzzer)

  # The decoders alone, since the whole importer would bring the city with it.
  set(decoders detail/files detail/json detail/uri detail/warnings gltf/accessor gltf/document osm/colours osm/extract osm/tag_values)
  list(TRANSFORM decoders REPLACE ".+" "${PROJECT_SOURCE_DIR}/tools/import/\\0.cpp")
  find_package(meshoptimizer CONFIG REQUIRED)
  add_executable(fuzz_import ${decoders})
  target_compile_options(fuzz_import PRIVATE -O1 -fsanitize=fuzzer)
  target_link_libraries(fuzz_import PRIVATE fuzz_import_sources Sprawl::trace meshoptimizer::meshoptimizer)
  target_link_options(fuzz_import PRIVATE -fsanitize=fuzzer)
endif()
