#pragma once

#include <sprawl/render/common/frame_context.h>
#include <sprawl/render/geometry/depth_pyramid_shader.h>
#include <sprawl/render/geometry/visible_triangle.h>

namespace sprawl::render {

/// The nearest triangle at each pixel.
struct Visibility {
    graph::Buffer<uint64> pixels;
    graph::Buffer<DrawnCluster> clusters;
    graph::Buffer<DepthRange> pyramid;

    [[nodiscard]] VisibilityBuffer read(graph::Pass& pass) const { return {pass.read(pixels), pass.read(clusters)}; }
};

[[nodiscard]] Visibility add_visibility(const FrameContext& frame);

}  // namespace sprawl::render
