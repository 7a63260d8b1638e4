#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/geometry/traced_shader.h>

namespace sprawl::render {

void add_traced_set(const FrameContext& frame, FrameResources& resources) {
    graph::Graph& graph = frame.graph;
    const uint slots = frame.data.scene.instance_slots;
    const auto levels = graph.buffer<uint>("traced levels", frame.settings.limits.instances);
    const auto blocks = graph.buffer<uint>("traced blocks", block_count(frame.settings.limits.instances));
    const TracedSetBuffers set{graph.buffer<uint>("traced count"),
                               graph.buffer<TracedInstance>("traced instances", kMaxTracedInstances)};

    graph.pass("traced_set").fill(blocks, 0);
    graph::Pass choose = graph.pass("traced_set");
    choose.dispatch_over<choose_traced>(slots,
                                        {choose.read(frame.constants), choose.write(levels), choose.modify(blocks)});
    graph::Pass scan = graph.pass("traced_set");
    scan.dispatch_over<scan_block_totals>(kScanThreads, {scan.modify(blocks), block_count(slots)});
    graph::Pass list = graph.pass("traced_set");
    list.dispatch_over<list_traced>(
        max(slots, 1u), {list.read(levels), list.read(blocks), list.write(set.count), list.write(set.items), slots});
    resources.geometry.traced = set;
}

}  // namespace sprawl::render
