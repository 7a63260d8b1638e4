// The host's side of cluster lists and of the rasteriser, shared by the camera and the shadows.
#pragma once

#include <sprawl/render/common/frame_context.h>
#include <sprawl/render/geometry/work_list.h>

namespace sprawl::render {

struct ClusterListBuffers {
    graph::Buffer<WorkCount> work;
    graph::Buffer<ClusterRef> items;

    /// Declares an empty list, which `pass` resets.
    static ClusterListBuffers make(const FrameContext& frame, graph::Pass& pass);

    [[nodiscard]] ClusterList to_add_to(graph::Pass& pass) const;
    [[nodiscard]] ClusterList to_take_from(graph::Pass& pass) const;
};

void add_camera_raster(const FrameContext& frame, const ClusterListBuffers& clusters, graph::Buffer<uint64> visibility);
void add_shadow_raster(const FrameContext& frame, const ClusterListBuffers& clusters, graph::Buffer<uint> depths);

}  // namespace sprawl::render
