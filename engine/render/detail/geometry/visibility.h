#pragma once

#include <sprawl/render/detail/geometry/depth_pyramid_shader.h>
#include <sprawl/render/detail/geometry/raster.h>
#include <sprawl/render/detail/geometry/visible_triangle.h>

namespace sprawl::render {

struct Selection;

/// The nearest triangle at each pixel.
struct Visibility {
    graph::Buffer<uint64> pixels;
    graph::Buffer<DrawnCluster> clusters;
    graph::Buffer<DepthRange> pyramid;
    graph::Buffer<uint> overdraw{};  ///< The fragments drawn at each pixel. Only in that debug view.

    [[nodiscard]] VisibilityBuffer read(graph::Pass& pass) const { return {pass.read(pixels), pass.read(clusters)}; }
};

/// What the early phase leaves for later stages.
struct CameraCulling {
    graph::Buffer<Selection> selections;
    graph::Buffer<uint> block_starts;
    ClusterListBuffers to_retry;
    DrawList late;
    DrawList blended{};
    graph::Buffer<uint> blended_tiles{};
};

/// Builds the levels above the first.
void add_pyramid_top(const FrameContext& frame, std::string_view name, graph::Buffer<DepthRange> pyramid, uint2 size);

}  // namespace sprawl::render
