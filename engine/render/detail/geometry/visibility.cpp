#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/geometry/cull_shader.h>

#include <algorithm>

namespace sprawl::render {
namespace {

constexpr uint kMaxListedClusters = 1u << 20;
constexpr uint kMaxBlendedClusters = 1u << 17;

struct Phase {
    bool tests_depth;
    bool is_early;
    ClusterListBuffers to_cull;
    DrawList to_draw;
};

/// Only a frame that TAA will blend with others is jittered, and only such a frame may dither.
bool is_jittered(const CameraData& camera) {
    return !std::ranges::equal(camera.view.to_clip.columns, camera.to_steady_clip.columns);
}

void add_selection(const FrameContext& frame, const CameraCulling& culling) {
    const uint slots = frame.data.scene.instance_slots;
    graph::Pass select = frame.graph.pass("cull");
    select.dispatch_over<select_instances>(
        slots, {select.read(frame.constants), select.write(culling.selections), select.modify(culling.block_starts),
                is_jittered(frame.data.camera)});
    graph::Pass scan = frame.graph.pass("cull");
    scan.dispatch_over<scan_block_totals>(kScanThreads, {scan.modify(culling.block_starts), block_count(slots)});
}

void add_phase(const FrameContext& frame, const GeometryResources& geometry, const Phase& phase) {
    const Visibility& visibility = geometry.visibility;
    const CameraCulling& culling = geometry.culling;
    const auto occluders = [&](graph::Pass& pass) {
        const Ptr<const DepthRange> pyramid = pass.read(visibility.pyramid);
        return Occluders{phase.tests_depth ? pyramid : Ptr<const DepthRange>{}, phase.is_early};
    };
    graph::Pass instances = frame.graph.pass("cull");
    instances.dispatch_over<cull_instances>(frame.data.scene.instance_slots,
                                            {.frame = instances.read(frame.constants),
                                             .occluders = occluders(instances),
                                             .selections = instances.modify(culling.selections),
                                             .block_starts = instances.read(culling.block_starts),
                                             .to_cull = phase.to_cull.to_add_to(instances)});

    const bool has_blended = frame.data.scene.has_blended != 0;
    graph::Pass clusters = frame.graph.pass("cull");
    clusters.dispatch_indirect<cull_clusters>(
        phase.to_cull.work, 0,
        {.frame = clusters.read(frame.constants),
         .occluders = occluders(clusters),
         .to_cull = phase.to_cull.to_take_from(clusters),
         .to_draw = phase.to_draw.clusters.to_add_to(clusters),
         .to_retry = phase.is_early ? culling.to_retry.to_add_to(clusters) : ClusterList{},
         .to_blend = has_blended ? culling.blended.clusters.to_add_to(clusters) : ClusterList{},
         .blended_tiles = has_blended ? clusters.modify(culling.blended_tiles) : Ptr<uint>{},
         .drawn = clusters.write(visibility.clusters)});

    add_camera_raster(frame, phase.to_draw, visibility.pixels, visibility.overdraw);
}

}  // namespace

void add_pyramid_top(const FrameContext& frame, std::string_view name, graph::Buffer<DepthRange> pyramid, uint2 size) {
    const PyramidLayout layout = pyramid_layout(size);
    graph::Pass pass = frame.graph.pass(name);
    pass.dispatch_over<reduce_pyramid>(layout.size(2), {pass.modify(pyramid), layout});
}

void add_depth_pyramid(const FrameContext& frame, FrameResources& resources) {
    const Visibility& visibility = resources.geometry.visibility;
    graph::Pass base = frame.graph.pass("depth_pyramid");
    base.dispatch_over<build_pyramid_base>(
        pyramid_layout(frame.size()).size(0),
        {base.read(visibility.pixels), base.write(visibility.pyramid), frame.size()});
    add_pyramid_top(frame, "depth_pyramid", visibility.pyramid, frame.size());
}

void add_early_geometry(const FrameContext& frame, FrameResources& resources) {
    graph::Graph& graph = frame.graph;
    const uint pixels = frame.size().x * frame.size().y;
    const uint most_instances = frame.settings.limits.instances;
    const auto pyramid = graph.kept_buffer<DepthRange>("depth pyramid", pyramid_layout(frame.size()).cell_count());
    Visibility& visibility = resources.geometry.visibility;
    visibility = {graph.buffer<uint64>("visibility", pixels),
                  graph.buffer<DrawnCluster>("drawn clusters", kMaxNumberedClusters), pyramid.resource};

    graph::Pass clear = graph.pass("clear");
    CameraCulling& culling = resources.geometry.culling;
    culling = {graph.buffer<Selection>("selections", most_instances),
               graph.buffer<uint>("block starts", block_count(most_instances)),
               ClusterListBuffers::make(frame, clear, kMaxListedClusters),
               DrawList::make(frame, clear, kMaxListedClusters, pixels)};
    clear.fill(visibility.pixels, 0);
    clear.fill(culling.block_starts, 0);
    if (frame.settings.debug_view == DebugView::overdraw) {
        visibility.overdraw = graph.buffer<uint>("overdraw", pixels);
        clear.fill(visibility.overdraw, 0);
    }
    if (frame.data.scene.has_blended != 0) {
        culling.blended = DrawList::make(frame, clear, kMaxBlendedClusters, pixels);
        culling.blended_tiles = graph.buffer<uint>("blended tiles", blended_word_of(frame.size(), frame.size()) + 1);
        clear.fill(culling.blended_tiles, 0);
    }
    const Phase early{.tests_depth = frame.settings.occlusion_culling && pyramid.is_valid,
                      .is_early = true,
                      .to_cull = ClusterListBuffers::make(frame, clear, kMaxListedClusters),
                      .to_draw = DrawList::make(frame, clear, kMaxListedClusters, pixels)};
    add_selection(frame, culling);
    add_phase(frame, resources.geometry, early);
}

void add_late_geometry(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.occlusion_culling) return;
    add_depth_pyramid(frame, resources);
    const CameraCulling& culling = resources.geometry.culling;
    add_phase(frame, resources.geometry,
              {.tests_depth = true, .is_early = false, .to_cull = culling.to_retry, .to_draw = culling.late});
}

}  // namespace sprawl::render
