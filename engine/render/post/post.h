#pragma once

#include <sprawl/render/materials/materials.h>

namespace sprawl::render {

[[nodiscard]] graph::Image<float3> add_taa(const FrameContext& frame, const GBufferImages& gbuffer,
                                           graph::Image<float3> radiance);

/// Adaptation, bloom and tone mapping, into a kept image of the settings' size.
[[nodiscard]] graph::Image<float3> add_picture(const FrameContext& frame, graph::Image<float3> radiance);

}  // namespace sprawl::render
