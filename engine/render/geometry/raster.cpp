#include <sprawl/render/geometry/raster.h>
#include <sprawl/render/geometry/raster_shader.h>

#include <array>

namespace sprawl::render {
namespace {

struct RasterPassNames {
    std::string_view clusters;
    std::string_view tiles;
};

template <auto DrawClusters, auto DrawTiles, class Pixel>
void add_raster(const FrameContext& frame, const RasterPassNames& names, const ClusterListBuffers& clusters,
                graph::Buffer<Pixel> pixels) {
    graph::Graph& graph = frame.graph;
    const auto counts = graph.buffer<LargeTriangleCounts>("large triangle counts");
    const auto triangles = graph.buffer<ScreenTriangle>("large triangles", kMaxLargeTriangles);
    const auto cutouts = graph.buffer<Cutout>("large cutouts", kMaxLargeCutouts);
    const auto tiles = graph.buffer<Tile>("tiles", kMaxTiles);
    graph.pass(names.clusters).set(counts, std::array{LargeTriangleCounts{}});

    graph::Pass set_up = graph.pass(names.clusters);
    set_up.dispatch_indirect<DrawClusters>(
        clusters.work, 0,
        {.frame = set_up.read(frame.constants),
         .clusters = clusters.to_take_from(set_up),
         .large = {set_up.modify(counts), set_up.write(triangles), set_up.write(cutouts), set_up.write(tiles)},
         .pixels = set_up.modify(pixels)});

    graph::Pass fill = graph.pass(names.tiles);
    fill.dispatch_indirect<DrawTiles>(
        counts, 0,
        {.frame = fill.read(frame.constants),
         .large = {fill.modify(counts), fill.modify(triangles), fill.modify(cutouts), fill.modify(tiles)},
         .pixels = fill.modify(pixels)});
}

}  // namespace

ClusterListBuffers ClusterListBuffers::make(const FrameContext& frame, graph::Pass& pass) {
    const ClusterListBuffers list{frame.graph.buffer<WorkCount>("cluster count"),
                                  frame.graph.buffer<ClusterRef>("cluster list", kMaxListedClusters)};
    pass.set(list.work, std::array{WorkCount{}});
    return list;
}

ClusterList ClusterListBuffers::to_add_to(graph::Pass& pass) const { return {pass.modify(work), pass.write(items)}; }
ClusterList ClusterListBuffers::to_take_from(graph::Pass& pass) const {
    return {pass.modify(work), pass.modify(items)};
}

void add_camera_raster(const FrameContext& frame, const ClusterListBuffers& clusters,
                       graph::Buffer<uint64> visibility) {
    add_raster<draw_visible_clusters, draw_visible_tiles>(frame, {"raster_clusters", "raster_tiles"}, clusters,
                                                          visibility);
}

void add_shadow_raster(const FrameContext& frame, const ClusterListBuffers& clusters, graph::Buffer<uint> depths) {
    add_raster<draw_shadow_clusters, draw_shadow_tiles>(frame, {"shadow_clusters", "shadow_tiles"}, clusters, depths);
}

}  // namespace sprawl::render
