#pragma once

#include <sprawl/render/materials/materials.h>

namespace sprawl::render {

/// Adds to `radiance` what its glossy surfaces mirror of the screen.
void add_reflections(const FrameContext& frame, const GBufferImages& gbuffer, graph::Buffer<DepthRange> pyramid,
                     graph::Image<float3> sky, graph::Image<float3> radiance);

}  // namespace sprawl::render
