sprawl_test(ONE_PROCESS Sprawl::render Sprawl::game)
sprawl_add_shaders(test_cpu_shaders CHECK_ARRAYS brdf_shader.h)
# docs/shader-debugging.md steps through this file's copy of the tracer.
set_source_files_properties(reflection_test.cpp PROPERTIES COMPILE_OPTIONS "-O0;-g" SKIP_PRECOMPILE_HEADERS ON)
