// Finds the clusters that shade the lamps to be drawn in this frame, and those that keep off the rain.
#pragma once

#include <sprawl/render/detail/geometry/motion.h>
#include <sprawl/render/detail/shadows/casting.h>
#include <sprawl/render/detail/shadows/lamp_schedule_shader.h>

namespace sprawl::render {

struct LocalCastersArgs {
    FramePtr frame;
    Ptr<ShadowedLamp> lamps;
    Ptr<const WorkCount> draws;
    Ptr<const uint> drawn_lamps;
    Ptr<const View> views;
    ClusterList to_cull;  ///< Tags are the cover's view, or the first of a lamp's.
    ClusterList to_draw;
    uint lamp_count;
    uint has_cover;
};

/// Whether a sphere may reach into a lamp's light.
inline bool is_in_light(Ptr<ShadowedLamp> lamp, float3 centre, float radius) {
    const float3 way = centre - lamp->position;
    const float reach = lamp->range + radius;
    if (dot(way, way) > reach * reach) return false;
    const float cosine = max(lamp->cos_outer, -1.0f);
    const float along = dot(way, lamp->direction);
    const float aside = sqrt(max(dot(way, way) - along * along, 0.0f));
    return cosine * aside - sqrt(max(1.0f - cosine * cosine, 0.0f)) * along <= radius;
}

SL_COMPUTE(128, 1, 1) inline void cull_local_instances(const LocalCastersArgs& args) {
    constexpr float kSmallestRoof = 1.0f;
    constexpr float kFewestTexels = 3.0f;
    const FramePtr frame = args.frame;
    const uint slot = thread_id().x;
    if (slot >= frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = frame->scene.instances + slot;
    if (instance->mesh.is_null()) return;
    const Bounds bounds = bounds_of(frame, instance);
    if (args.has_cover != 0u && shadow_area(bounds, float3(0.0f, 1.0f, 0.0f)) >= kSmallestRoof &&
        !orthographic_rect_in(args.views[kCoverView], bounds).is_empty()) {
        add_caster(frame, args.to_cull, slot, bounds, kCoverTexel, kCoverView);
    }
    if (args.lamp_count == 0u || instance->kind == format::SurfaceKind::water) return;

    const float3 centre = bounds.middle();
    const float radius = bounds.radius();
    if (is_moving(frame, slot)) {
        for (uint index = 0; index < args.lamp_count; ++index) {
            // Twice, so that it is drawn once more after the thing has gone.
            if (is_in_light(args.lamps + index, centre, radius)) args.lamps[index].redraws_due = 2u;
        }
    }
    for (uint draw = 0; draw < args.draws->count; ++draw) {
        const Ptr<ShadowedLamp> lamp = args.lamps + args.drawn_lamps[draw];
        if (!is_in_light(lamp, centre, radius)) continue;
        const float metres = distance_to_box(instance, bounds.placement, lamp->position);
        const float texel = metres * lamp->texel();
        if (metres > lamp->range || radius * radius < kFewestTexels / kPi * texel * texel) continue;
        add_caster(frame, args.to_cull, slot, bounds, texel, kFirstLampView + draw * kCubeFaces);
    }
}

inline void add_to_faces(const LocalCastersArgs& args, const Caster& caster) {
    ClusterRef listed = caster.listed;
    const Ptr<ShadowedLamp> lamp = args.lamps + args.drawn_lamps[listed.tag / kCubeFaces];
    if (!is_in_light(lamp, caster.bounds.middle(), caster.bounds.radius())) return;
    for (uint face = 0; face < kCubeFaces; ++face) {
        listed.tag = caster.listed.tag + face;
        if (!screen_rect_in(args.views[listed.tag], caster.bounds).is_empty()) args.to_draw.add_to_draw(listed);
    }
}

SL_COMPUTE(kCullGroupSize, 1, 1) inline void cull_local_clusters(const LocalCastersArgs& args) {
    const uint count = args.to_cull.places_to_cull();
    for (uint place = thread_id().x; place < count; place += group_count().x * kCullGroupSize) {
        Caster caster{};
        if (!take_caster(args.frame, args.to_cull, place, caster)) continue;
        if (caster.listed.tag != kCoverView) {
            if (!caster.is_blended) add_to_faces(args, caster);
        } else if (!orthographic_rect_in(args.views[kCoverView], caster.bounds).is_empty()) {
            args.to_draw.add_to_draw(caster.listed);
        }
    }
}

constexpr uint kClearingGroupSize = 256;

struct ClearViewsArgs {
    Ptr<const View> views;
    Ptr<uint> depths;
    uint views_a_job;  ///< They lie end to end.
};

/// kClearingGroupsALamp groups for each job.
SL_COMPUTE(kClearingGroupSize, 1, 1) inline void clear_views(const ClearViewsArgs& args) {
    constexpr uint kThreadsAJob = kClearingGroupsALamp * kClearingGroupSize;
    const Ptr<const View> view = args.views + thread_id().x / kThreadsAJob * args.views_a_job;
    const Ptr<uint> depths = args.depths + view->first_pixel;
    const uint count = view->size.x * view->size.y * args.views_a_job;
    for (uint index = thread_id().x % kThreadsAJob; index < count; index += kThreadsAJob) depths[index] = 0u;
}

}  // namespace sprawl::render
