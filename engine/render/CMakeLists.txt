sprawl_module(USES math core memory jobs format shader scene gpu graph)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_shader.h)
sprawl_add_shaders(sprawl_render ${shaders}
  PRECOMPILE <sprawl/render/frame_data.h> <sprawl/render/detail/common/colour.h> <sprawl/render/detail/common/noise.h>)
