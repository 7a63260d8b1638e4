sprawl_test(ONE_PROCESS Sprawl::graph)
sprawl_add_shaders(test_graph sums_shader.h)
