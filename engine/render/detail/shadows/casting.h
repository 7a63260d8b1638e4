// What all shadow maps ask of a caster.
#pragma once

#include <sprawl/render/detail/geometry/culling.h>
#include <sprawl/render/detail/geometry/work_list.h>

namespace sprawl::render {

/// The area of a box's shadow in light from `direction`.
inline float shadow_area(const Bounds& bounds, float3 direction) {
    const float3 x = bounds.placement.axes.columns[0] * bounds.half_size.x;
    const float3 y = bounds.placement.axes.columns[1] * bounds.half_size.y;
    const float3 z = bounds.placement.axes.columns[2] * bounds.half_size.z;
    return 4.0f * sum_lanes(abs(
                      float3(dot(cross(x, y), direction), dot(cross(y, z), direction), dot(cross(z, x), direction))));
}

/// Lists the clusters of the level that suits a map with texels of that size.
inline void add_caster(FramePtr frame, const ClusterList& to_cull, uint slot, const Bounds& bounds, float texel,
                       uint tag) {
    const Ptr<const InstanceData> instance = frame->scene.instances + slot;
    // No finer than the camera draws it, or a surface would lie in the shadow of its own finer self.
    const float camera_error = pixel_size_at(frame, instance, bounds.placement) / kLevelFadeStart;
    const format::MeshLevel level = instance->mesh->levels[choose_level(instance, max(camera_error, texel))];
    to_cull.add_to_cull(ClusterRef{slot, level.first_cluster, tag}, level.cluster_count, 0u);
}

/// A cluster that waits to be culled.
struct Caster {
    ClusterRef listed;
    Bounds bounds;
    bool is_blended;
};

/// False if there is none at that place.
inline bool take_caster(FramePtr frame, const ClusterList& to_cull, uint place, Caster& caster) {
    if (!to_cull.take_to_cull(place, 0u, caster.listed)) return false;
    const Ptr<const InstanceData> instance = frame->scene.instances + caster.listed.instance;
    const Ptr<const format::Cluster> cluster = clusters_of(instance->mesh) + caster.listed.cluster;
    caster.bounds = bounds_of(frame, instance, cluster);
    caster.is_blended = (cluster->flags & format::kClusterBlended) != 0u;
    return true;
}

}  // namespace sprawl::render
