sprawl_module(USES math core memory trace jobs frame reflect format scene render ui physics world entity collision cast ai app)
sprawl_add_shaders(sprawl_game hologram_shader.h PRECOMPILE <sprawl/render/placeholders/fill.h>)
