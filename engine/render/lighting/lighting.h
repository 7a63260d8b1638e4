#pragma once

#include <sprawl/render/materials/materials.h>

namespace sprawl::render {

/// Lights the G-buffer and draws the sky behind it.
[[nodiscard]] graph::Image<float3> add_lighting(const FrameContext& frame, const GBufferImages& gbuffer,
                                                graph::Buffer<DepthRange> pyramid, graph::Buffer<uint> shadow_depths,
                                                graph::Image<float3> sky);

}  // namespace sprawl::render
