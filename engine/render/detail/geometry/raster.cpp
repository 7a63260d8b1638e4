#include <sprawl/render/detail/geometry/raster.h>
#include <sprawl/render/detail/geometry/raster_shader.h>

#include <array>

namespace sprawl::render {
namespace {

template <auto DrawClusters, auto DrawTiles>
void add_raster(const FrameContext& frame, const RasterPassNames& names, const DrawList& list, auto target_in) {
    graph::Graph& graph = frame.graph;
    const auto triangles = graph.buffer<ScreenTriangle>("large triangles", list.empty_counts().starts[kSizeClasses]);
    const auto tiles = graph.buffer<Tile>("tiles", list.most_tiles);

    graph::Pass set_up = graph.pass(names.clusters);
    set_up.dispatch_indirect<DrawClusters>(
        list.clusters.work, 0,
        {.frame = set_up.read(frame.constants),
         .clusters = list.clusters.to_take_from(set_up),
         .large = {set_up.modify(list.counts), set_up.write(triangles), set_up.write(tiles)},
         .target = target_in(set_up)});

    graph::Pass fill = graph.pass(names.tiles);
    fill.dispatch_indirect<DrawTiles>(list.counts, 0,
                                      {.frame = fill.read(frame.constants),
                                       .large = {fill.modify(list.counts), fill.modify(triangles), fill.modify(tiles)},
                                       .target = target_in(fill)});
}

}  // namespace

ClusterListBuffers ClusterListBuffers::make(const FrameContext& frame, graph::Pass& pass, uint capacity) {
    const ClusterListBuffers list{frame.graph.buffer<WorkCount>("cluster count"),
                                  frame.graph.buffer<ClusterRef>("cluster list", capacity)};
    pass.set(list.work, std::array{WorkCount{.capacity = capacity}});
    return list;
}

ClusterList ClusterListBuffers::to_add_to(graph::Pass& pass) const { return {pass.modify(work), pass.write(items)}; }
ClusterList ClusterListBuffers::to_take_from(graph::Pass& pass) const {
    return {pass.modify(work), pass.modify(items)};
}

DrawList DrawList::make(const FrameContext& frame, graph::Pass& pass, uint capacity, uint pixels) {
    const DrawList list{ClusterListBuffers::make(frame, pass, capacity),
                        frame.graph.buffer<LargeTriangleCounts>("large triangle counts"), most_tiles_for(pixels)};
    pass.set(list.counts, std::array{list.empty_counts()});
    return list;
}

LargeTriangleCounts DrawList::empty_counts() const {
    // By day, the cascades of a downtown list 66,000 triangles of one tile and 88,000 of more.
    const uint quarter = min(clusters.items.count, 1u << 19) / 4;
    return {.tiles = {.capacity = most_tiles}, .starts = {0, quarter, 2 * quarter, 2 * quarter + quarter / 4}};
}

void add_camera_raster(const FrameContext& frame, const DrawList& list, graph::Buffer<uint64> visibility,
                       graph::Buffer<uint> overdraw) {
    add_raster<draw_visible_clusters, draw_visible_tiles>(
        frame, {"raster_clusters", "raster_tiles"}, list, [&](graph::Pass& pass) {
            return VisibilityTarget{
                pass.modify(visibility), overdraw.count > 0 ? pass.modify(overdraw) : Ptr<uint>{}, {}, 0};
        });
}

void add_blended_raster(const FrameContext& frame, const DrawList& list, graph::Image<float> opaque_depth,
                        graph::Buffer<uint64> layers) {
    add_raster<draw_visible_clusters, draw_visible_tiles>(frame, {"blended", "blended"}, list, [&](graph::Pass& pass) {
        return VisibilityTarget{pass.modify(layers), {}, pass.read(opaque_depth), layers.count / kBlendedLayers};
    });
}

void add_depth_raster(const FrameContext& frame, const RasterPassNames& names, const DrawList& list,
                      const DepthViews& target) {
    add_raster<draw_shadow_clusters, draw_shadow_tiles>(frame, names, list, [&](graph::Pass& pass) {
        return DepthTarget{pass.modify(target.depths), pass.read(target.views), target.is_windy};
    });
}

}  // namespace sprawl::render
