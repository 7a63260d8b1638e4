include(../example.cmake)
sprawl_example(Sprawl::gpu)
sprawl_add_shaders(example_drawing ../shaders/triangle_shader.h)
