sprawl_module(USES math core memory jobs shader gpu graph ui)
sprawl_add_shaders(sprawl_ui_gpu detail/tiles_shader.h)
