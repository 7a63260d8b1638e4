include(../example.cmake)
sprawl_example(Sprawl::shader)
sprawl_add_shaders(example_shaders glow_shader.h triangle_shader.h)
