// Writes what acceleration structures are built from.
#pragma once

#include <sprawl/render/detail/tracing/traced_list.h>
#include <sprawl/render/frame_data.h>

namespace sprawl::render {

struct TriangleSpan {
    uint first;
    uint count;
};

/// 0 for opaque clusters and 1 for alpha-tested ones. Blended ones stop no ray.
inline uint run_of(uint cluster_flags) {
    if ((cluster_flags & format::kClusterBlended) != 0u) return 2u;
    return (cluster_flags & format::kClusterAlphaTested) != 0u ? 1u : 0u;
}

struct CornerJob {
    Ptr<const format::MeshHeader> mesh;
    Ptr<uint3> corners;  ///< Of the first run, and then of the second.
    TriangleSpan runs[2];
    uint level;
};

struct CornerArgs {
    Ptr<const CornerJob> jobs;
};

constexpr uint kCornerLanes = 1024;

/// A row of groups for each job. A triangle of another kind that lies within a run gets no area.
SL_COMPUTE(256, 1, 1) inline void list_corners(const CornerArgs& args) {
    const CornerJob job = args.jobs[group_id().y];
    const format::MeshLevel level = job.mesh->levels[job.level];
    const uint within = thread_id().x % format::kMaxClusterTriangles;
    for (uint index = thread_id().x / format::kMaxClusterTriangles; index < level.cluster_count;
         index += kCornerLanes / format::kMaxClusterTriangles) {
        const Ptr<const format::Cluster> cluster = clusters_of(job.mesh) + (level.first_cluster + index);
        if (within >= cluster->triangle_count) continue;
        const uint3 corners = triangle_of(job.mesh, cluster, within).vertices;
        SL_UNROLL
        for (uint run = 0; run < 2u; ++run) {
            const uint place = cluster->first_triangle + within - job.runs[run].first;
            if (place < job.runs[run].count)
                job.corners[run * job.runs[0].count + place] =
                    run_of(cluster->flags) == run ? corners : uint3(corners.x);
        }
    }
}

/// VkAccelerationStructureInstanceKHR.
struct alignas(16) PlacedStructure {
    float4 rows[3];
    uint index_and_mask;
    uint record_and_flags;
    uint64 structure;
};

struct PlaceArgs {
    FramePtr frame;
    Ptr<const TracedInstance> staged;
    Ptr<TracedInstance> items;
    Ptr<PlacedStructure> placed;
    uint count;
};

SL_COMPUTE(128, 1, 1) inline void place_structures(const PlaceArgs& args) {
    const uint index = thread_id().x;
    if (index >= args.count) return;
    const TracedInstance item = args.staged[index];
    args.items[index] = item;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + item.slot;
    const Placement placement = placement_of(instance, args.frame->camera.eye);
    const float3x3 rows = transpose(placement.axes);
    const uint mask = instance->kind == format::SurfaceKind::water ? kWaterMask : kCasterMask;
    args.placed[index] = {{float4(rows.columns[0], placement.origin.x), float4(rows.columns[1], placement.origin.y),
                           float4(rows.columns[2], placement.origin.z)},
                          index | mask << 24,
                          0u,
                          item.structure};
}

}  // namespace sprawl::render
