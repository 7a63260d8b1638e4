include(../example.cmake)
sprawl_example(Sprawl::render)
sprawl_add_shaders(example_reflections room_shader.h)
