// The host's side of cluster lists and of the rasteriser, shared by the camera and the shadows.
#pragma once

#include <sprawl/render/detail/geometry/work_list.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

struct LargeTriangleCounts;

struct ClusterListBuffers {
    graph::Buffer<WorkCount> work;
    graph::Buffer<ClusterRef> items;

    /// Declares an empty list, which `pass` resets.
    static ClusterListBuffers make(const FrameContext& frame, graph::Pass& pass, uint capacity);

    [[nodiscard]] ClusterList to_add_to(graph::Pass& pass) const;
    [[nodiscard]] ClusterList to_take_from(graph::Pass& pass) const;
};

/// The clusters for one run of the rasteriser, and its counters.
struct DrawList {
    ClusterListBuffers clusters;
    graph::Buffer<LargeTriangleCounts> counts;
    uint most_tiles = 0;

    /// `pixels` is the size of what it will be drawn to.
    static DrawList make(const FrameContext& frame, graph::Pass& pass, uint capacity, uint pixels);
    [[nodiscard]] LargeTriangleCounts empty_counts() const;
};

/// The room for tiles in a run of the rasteriser over that many pixels.
[[nodiscard]] constexpr uint most_tiles_for(uint pixels) { return (1u << 18) + pixels / 16; }

struct RasterPassNames {
    std::string_view clusters;
    std::string_view tiles;
};

struct DepthViews {
    graph::Buffer<uint> depths;
    graph::Buffer<View> views;
    bool is_windy;
};

/// `overdraw` is used if it has elements.
void add_camera_raster(const FrameContext& frame, const DrawList& list, graph::Buffer<uint64> visibility,
                       graph::Buffer<uint> overdraw);
void add_blended_raster(const FrameContext& frame, const DrawList& list, graph::Image<float> opaque_depth,
                        graph::Buffer<uint64> layers);
void add_depth_raster(const FrameContext& frame, const RasterPassNames& names, const DrawList& list,
                      const DepthViews& target);

}  // namespace sprawl::render
