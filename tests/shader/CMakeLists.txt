sprawl_test(ONE_PROCESS Sprawl::shader Sprawl::gpu)
sprawl_add_shaders(test_shader expressions_shader.h memory_shader.h structure_shader.h)
