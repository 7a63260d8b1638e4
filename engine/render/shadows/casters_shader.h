// Finds the clusters that cast a shadow into each cascade.
#pragma once

#include <sprawl/render/geometry/culling.h>
#include <sprawl/render/geometry/work_list.h>

namespace sprawl::render {

struct CullCastersArgs {
    FramePtr frame;
    ClusterList to_cull;
    ClusterList to_draw;
};

SL_COMPUTE(128, 1, 1) inline void cull_casting_instances(const CullCastersArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    if (mesh.is_null() || instance->kind == format::SurfaceKind::water) return;
    const Placement placement = placement_of(instance, args.frame->camera.eye);
    const float radius = length(mesh->half_size * instance->scale);
    // No finer than the camera draws it, or a surface would lie in the shadow of its own finer self.
    const float camera_error = pixel_size_at(args.frame, instance, placement);

    for (uint cascade = 0; cascade < args.frame->shadows.cascade_count; ++cascade) {
        const View view = args.frame->shadows.cascades[cascade];
        if (radius < view.texel) break;
        if (screen_rect_in(view, placement, mesh->centre, mesh->half_size).is_empty()) continue;
        const format::MeshLevel level = mesh->levels[choose_level(instance, max(camera_error, view.texel))];
        args.to_cull.add_to_cull(ClusterRef{slot, level.first_cluster, cascade}, level.cluster_count, 0u);
    }
}

SL_COMPUTE(kCullGroupSize, 1, 1) inline void cull_casting_clusters(const CullCastersArgs& args) {
    const uint count = args.to_cull.size();
    for (uint index = thread_id().x; index < count; index += group_count().x * kCullGroupSize) {
        const ClusterRef listed = args.to_cull.items[index];
        const Ptr<const InstanceData> instance = args.frame->scene.instances + listed.instance;
        const Ptr<const format::Cluster> cluster = clusters_of(instance->mesh) + listed.cluster;
        const Placement placement = placement_of(instance, args.frame->camera.eye);
        const View view = args.frame->shadows.cascades[listed.tag];
        if (!screen_rect_in(view, placement, cluster->centre, cluster->half_size).is_empty()) {
            args.to_draw.add_to_draw(listed);
        }
    }
}

}  // namespace sprawl::render
