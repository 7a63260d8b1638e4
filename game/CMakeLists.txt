sprawl_module(USES math core memory trace jobs frame reflect format scene physics world entity collision cast ai app)

target_link_libraries(sprawl_game PUBLIC Sprawl::render)
sprawl_add_shaders(sprawl_game hologram_shader.h PRECOMPILE <sprawl/render/placeholders/fill.h>)
