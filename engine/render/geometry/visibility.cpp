#include <sprawl/render/geometry/cull_shader.h>
#include <sprawl/render/geometry/raster.h>
#include <sprawl/render/geometry/visibility.h>

namespace sprawl::render {
namespace {

uint block_count(uint slots) { return (slots + kSlotsABlock - 1) / kSlotsABlock; }

struct Selected {
    graph::Buffer<Selection> selections;
    graph::Buffer<uint> block_starts;
};

struct Phase {
    bool tests_depth;
    bool is_early;
    ClusterListBuffers to_cull;
    ClusterListBuffers to_draw;
    ClusterListBuffers to_retry;
};

void add_selection(const FrameContext& frame, const Selected& selected) {
    const uint slots = frame.data.scene.instance_slots;
    graph::Pass select = frame.graph.pass("cull");
    select.dispatch_over<select_instances>(
        slots, {select.read(frame.constants), select.write(selected.selections), select.modify(selected.block_starts)});
    graph::Pass scan = frame.graph.pass("cull");
    scan.dispatch_over<scan_block_totals>(kScanThreads, {scan.modify(selected.block_starts), block_count(slots)});
}

void add_pyramid(const FrameContext& frame, const Visibility& visibility) {
    const PyramidLayout layout = pyramid_layout(frame.size());
    graph::Pass base = frame.graph.pass("depth_pyramid");
    base.dispatch_over<build_pyramid_base>(
        layout.size(0), {base.read(visibility.pixels), base.write(visibility.pyramid), frame.size()});
    for (uint level = 0; level + 2 < kPyramidLevels; level += 2) {
        graph::Pass reduce = frame.graph.pass("depth_pyramid");
        reduce.dispatch_over<reduce_pyramid>(layout.size(level + 2),
                                             {reduce.modify(visibility.pyramid), layout, level});
    }
}

void add_phase(const FrameContext& frame, const Selected& selected, const Phase& phase, const Visibility& visibility) {
    const auto occluders = [&](graph::Pass& pass) {
        const Ptr<const DepthRange> pyramid = pass.read(visibility.pyramid);
        return Occluders{phase.tests_depth ? pyramid : Ptr<const DepthRange>{}, phase.is_early};
    };
    graph::Pass instances = frame.graph.pass("cull");
    instances.dispatch_over<cull_instances>(frame.data.scene.instance_slots,
                                            {.frame = instances.read(frame.constants),
                                             .occluders = occluders(instances),
                                             .selections = instances.modify(selected.selections),
                                             .block_starts = instances.read(selected.block_starts),
                                             .to_cull = phase.to_cull.to_add_to(instances)});

    graph::Pass clusters = frame.graph.pass("cull");
    clusters.dispatch_indirect<cull_clusters>(
        phase.to_cull.work, 0,
        {.frame = clusters.read(frame.constants),
         .occluders = occluders(clusters),
         .to_cull = phase.to_cull.to_take_from(clusters),
         .to_draw = phase.to_draw.to_add_to(clusters),
         .to_retry = phase.is_early ? phase.to_retry.to_add_to(clusters) : ClusterList{},
         .drawn = clusters.write(visibility.clusters)});

    add_camera_raster(frame, phase.to_draw, visibility.pixels);
    add_pyramid(frame, visibility);
}

}  // namespace

Visibility add_visibility(const FrameContext& frame) {
    graph::Graph& graph = frame.graph;
    const uint most_instances = frame.settings.limits.instances;
    const auto pyramid = graph.kept_buffer<DepthRange>("depth pyramid", pyramid_layout(frame.size()).cell_count());
    const Visibility visibility{graph.buffer<uint64>("visibility", frame.size().x * frame.size().y),
                                graph.buffer<DrawnCluster>("drawn clusters", kMaxNumberedClusters), pyramid.resource};
    const Selected selected{graph.buffer<Selection>("selections", most_instances),
                            graph.buffer<uint>("block starts", block_count(most_instances))};

    graph::Pass clear = graph.pass("clear");
    clear.fill(visibility.pixels, 0);
    clear.fill(selected.block_starts, 0);
    const Phase early{.tests_depth = frame.settings.occlusion_culling && pyramid.is_valid,
                      .is_early = true,
                      .to_cull = ClusterListBuffers::make(frame, clear),
                      .to_draw = ClusterListBuffers::make(frame, clear),
                      .to_retry = ClusterListBuffers::make(frame, clear)};
    const Phase late{.tests_depth = true,
                     .is_early = false,
                     .to_cull = early.to_retry,
                     .to_draw = ClusterListBuffers::make(frame, clear)};

    add_selection(frame, selected);
    add_phase(frame, selected, early, visibility);
    if (frame.settings.occlusion_culling) add_phase(frame, selected, late, visibility);
    return visibility;
}

}  // namespace sprawl::render
