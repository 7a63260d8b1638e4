// How a ray-generation shader traces the scene. Positions are from the eye.
#pragma once

#include <sprawl/render/detail/common/cutout.h>
#include <sprawl/render/detail/tracing/traced_list.h>

namespace sprawl::render {

/// One triangle of an instance.
struct TracedTriangle {
    Ptr<const InstanceData> instance;
    TriangleRef triangle;
};

/// `index` counts the mesh's triangles.
inline TracedTriangle find_triangle(FramePtr frame, Ptr<const TracedInstance> item, uint index) {
    const Ptr<const InstanceData> instance = frame->scene.instances + item->slot;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const format::MeshLevel level = mesh->levels[item->level];
    Ptr<const format::Cluster> cluster = clusters_of(mesh) + level.first_cluster;
    for (uint left = level.cluster_count; left > 1u; left -= left / 2u) {
        if (cluster[left / 2u].first_triangle <= index) cluster = cluster + left / 2u;
    }
    return {instance, triangle_of(mesh, cluster, index - cluster->first_triangle)};
}

/// What a ray found, in the 16 bytes that its light takes later.
struct alignas(16) TracedHit {
    uint item_and_metres;  ///< The index in the traced set, below a half.
    uint triangle;         ///< kMissed, or its index below whether the sun shines on it.
    uint weights;          ///< Two of 12 bits, below the root of the ray's spread in 8.
    uint direction;
};
constexpr uint kMissed = ~0u;

struct LitHit {
    float3 radiance;
    float metres;  ///< Negative at the back of a triangle that has only a front; kTracedRange for the sky.
};

struct TracedWorld {
    FramePtr frame;
    RayScene scene;
    Ptr<const TracedInstance> items;

    /// What a filter answers.
    bool is_solid_at(const RayHit& hit) const {
        const Ptr<const TracedInstance> item = items + hit.instance;
        const TracedTriangle found = find_triangle(frame, item, item->first_triangles[1] + hit.triangle);
        const float3 weights = float3(1.0f - sum_lanes(hit.weights), hit.weights);
        float3 mapped = float3(0.0f);
        SL_UNROLL
        for (uint corner = 0; corner < 3u; ++corner) {
            const format::VertexAttributes vertex =
                attributes_of(found.instance->mesh)[found.triangle.vertices[corner]];
            mapped += float3(vertex.uv, float(vertex.colour >> 24) / 255.0f) * weights[corner];
        }
        return !is_cut_out(frame, found.triangle.material, mapped.xy, mapped.z);
    }

    /// The metres to something that casts a shadow; negative if there is none.
    float blocker(float3 origin, float3 direction, float metres) const {
        return trace_any(scene, {origin, direction, metres, kCasterMask}).distance;
    }

    /// `spread`, from 0 to 1, is the width that the ray gains in each metre.
    TracedHit follow(float3 origin, float3 direction, float spread) const {
        const RayHit hit = trace_nearest(scene, {origin, direction, kTracedRange});
        const uint root = uint(sqrt(spread) * 255.0f) << 24;
        if (hit.distance < 0.0f) return {0u, kMissed, root, format::pack_normal(direction)};
        const uint2 weights = uint2(saturate(hit.weights) * 4095.0f + 0.5f);
        TracedHit found{hit.instance | pack_half2(float2(0.0f, hit.distance)),
                        items[hit.instance].first_triangles[hit.geometry] + hit.triangle,
                        weights.x | weights.y << 12 | root, format::pack_normal(direction)};
        if (max_lane(frame->daylight.illuminance) > 0.0f) {
            const float3 point = origin + direction * max(hit.distance * 0.999f - 0.02f, 0.0f);
            if (blocker(point, frame->daylight.to_light, kTracedRange) < 0.0f) found.triangle |= 1u << 31;
        }
        return found;
    }
};

/// Where a ray leaves a pixel's surface: clear of it at any level of detail that may be traced.
inline float3 lifted(float3 position, float3 normal) {
    return position * (1.0f - 0.5f * kTracedError) + normal * (kTracedError * (length(position) + 2.0f));
}

}  // namespace sprawl::render
