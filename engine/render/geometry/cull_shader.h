// Culling for the camera, in two phases. The early one draws what the previous frame's depth does not hide; the late
// one tests the rest against the depth that the early one drew.
//
// Each cluster of an instance in view gets a number, by a prefix sum in slot order. Pixels hold that number, so a tie
// in depth goes the same way however the threads ran and whichever phase drew it.
#pragma once

#include <sprawl/render/geometry/culling.h>
#include <sprawl/render/geometry/visible_triangle.h>
#include <sprawl/render/geometry/work_list.h>

namespace sprawl::render {

constexpr uint kMaxNumberedClusters = 1u << 21;
constexpr uint kSlotsABlock = 32;
constexpr uint kScanThreads = 128;

/// What the camera draws of an instance.
struct Selection {
    uint bits;  ///< From the top: the cluster count in 28, whether it is listed already in 1, and the level in 3.

    uint cluster_count() const { return bits >> 4; }
    bool is_listed() const { return (bits & 8u) != 0u; }
    uint level() const { return bits & 7u; }
};

struct SelectArgs {
    FramePtr frame;
    Ptr<Selection> selections;
    Ptr<uint> block_totals;
};

SL_COMPUTE(128, 1, 1) inline void select_instances(const SelectArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    uint bits = 0;
    if (!mesh.is_null()) {
        const Placement placement = placement_of(instance, args.frame->camera.eye);
        if (!screen_rect_in(args.frame->camera.view, placement, mesh->centre, mesh->half_size).is_empty()) {
            const uint level = choose_level(instance, pixel_size_at(args.frame, instance, placement));
            const uint cluster_count = mesh->levels[level].cluster_count;
            bits = (cluster_count << 4) | level;
            atomic_add(args.block_totals[slot / kSlotsABlock], cluster_count);
        }
    }
    args.selections[slot].bits = bits;
}

struct ScanArgs {
    Ptr<uint> block_totals;
    uint block_count;
};

SL_SHARED uint scan_run_totals[kScanThreads];

/// One group. Replaces each total with the sum of those before it.
SL_COMPUTE(kScanThreads, 1, 1) inline void scan_block_totals(const ScanArgs& args) {
    const uint run_length = (args.block_count + kScanThreads - 1u) / kScanThreads;
    const uint first = local_index() * run_length;
    const uint end = min(first + run_length, args.block_count);
    uint sum = 0;
    for (uint block = first; block < end; ++block) sum += args.block_totals[block];
    scan_run_totals[local_index()] = sum;
    group_barrier();

    sum = 0;
    for (uint run = 0; run < local_index(); ++run) sum += scan_run_totals[run];
    for (uint block = first; block < end; ++block) {
        const uint total = args.block_totals[block];
        args.block_totals[block] = sum;
        sum += total;
    }
}

/// The depth to test against.
struct Occluders {
    Ptr<const DepthRange> pyramid;  ///< Null hides nothing.
    uint is_from_previous_frame;

    bool hide(FramePtr frame, const Placement& placement, float3 centre, float3 half_size) const {
        if (pyramid.is_null()) return false;
        View view = frame->camera.view;
        if (is_from_previous_frame != 0u) view.to_clip = frame->camera.to_previous_clip;
        return is_hidden(pyramid, view.size, screen_rect_in(view, placement, centre, half_size));
    }
};

struct CullInstancesArgs {
    FramePtr frame;
    Occluders occluders;
    Ptr<Selection> selections;
    Ptr<const uint> block_starts;
    ClusterList to_cull;
};

SL_COMPUTE(128, 1, 1) inline void cull_instances(const CullInstancesArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Selection selection = args.selections[slot];
    if (selection.cluster_count() == 0u || selection.is_listed()) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const Placement placement = placement_of(instance, args.frame->camera.eye);
    if (args.occluders.hide(args.frame, placement, mesh->centre, mesh->half_size)) return;
    args.selections[slot].bits = selection.bits | 8u;

    uint number = args.block_starts[slot / kSlotsABlock];
    for (uint before = slot - slot % kSlotsABlock; before < slot; ++before) number += args.selections[before].bits >> 4;
    if (number + selection.cluster_count() > kMaxNumberedClusters) return;
    const ClusterRef first{slot, mesh->levels[selection.level()].first_cluster, number};
    args.to_cull.add_to_cull(first, selection.cluster_count(), 1u);
}

struct CullClustersArgs {
    FramePtr frame;
    Occluders occluders;
    ClusterList to_cull;
    ClusterList to_draw;
    ClusterList to_retry;  ///< Takes the hidden ones in the early phase.
    Ptr<DrawnCluster> drawn;
};

SL_COMPUTE(kCullGroupSize, 1, 1) inline void cull_clusters(const CullClustersArgs& args) {
    const uint count = args.to_cull.size();
    for (uint index = thread_id().x; index < count; index += group_count().x * kCullGroupSize) {
        const ClusterRef listed = args.to_cull.items[index];
        const Ptr<const InstanceData> instance = args.frame->scene.instances + listed.instance;
        const Ptr<const format::Cluster> cluster = clusters_of(instance->mesh) + listed.cluster;
        const Placement placement = placement_of(instance, args.frame->camera.eye);
        if (screen_rect_in(args.frame->camera.view, placement, cluster->centre, cluster->half_size).is_empty())
            continue;
        if (!args.occluders.hide(args.frame, placement, cluster->centre, cluster->half_size)) {
            args.drawn[listed.tag] = DrawnCluster{listed.instance, listed.cluster};
            args.to_draw.add_to_draw(listed);
        } else if (args.occluders.is_from_previous_frame != 0u) {
            args.to_retry.add_to_cull(listed, 1u, 0u);
        }
    }
}

}  // namespace sprawl::render
