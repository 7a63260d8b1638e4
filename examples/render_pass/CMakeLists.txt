include(../example.cmake)
sprawl_example(Sprawl::render)
sprawl_add_shaders(example_render_pass bars_shader.h)
