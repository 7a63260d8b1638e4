#pragma once

#include <sprawl/render/detail/lighting/probes.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

struct ProbeResources {
    graph::Buffer<ProbeLayout> layout;  ///< It has no elements if the frame has no probes.
    graph::Buffer<float> trusts;
    graph::Image<float3> light;
    graph::Image<float2> reach;

    [[nodiscard]] Probes read(graph::Pass& pass) const;
};

/// Updates the probes, and makes the ambient light of each pixel. It needs what add_hit_lighting() does.
void add_global_illumination(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
