add_library(docs_samples OBJECT samples.cpp)
target_compile_options(docs_samples PRIVATE -O0 -Wno-unused -Wno-unused-parameter)
target_link_libraries(docs_samples PRIVATE Sprawl::game Sprawl::reload Sprawl::import)
sprawl_add_shaders(docs_samples samples_shader.h)
add_dependencies(sprawl_tests docs_samples)

add_test(NAME docs WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND sh -c "command -v python3 >/dev/null || exit 77; exec python3 -B tests/docs/docs_test.py")
set_tests_properties(docs PROPERTIES SKIP_RETURN_CODE 77 LABELS docs TIMEOUT 60)
