// Finds the clusters that cast a shadow into each cascade. Large casters are all drawn first. A small one is then drawn
// only if it can darken a pixel in view that they have left lit.
#pragma once

#include <sprawl/render/detail/shadows/casting.h>

namespace sprawl::render {

/// The cascades lie one below another, so one depth pyramid serves them all.
inline uint2 cascade_stack_size(const View& cascade, uint count) {
    return uint2(cascade.size.x, cascade.size.y * count);
}

struct CullCastersArgs {
    FramePtr frame;
    Ptr<const DepthRange> floors;  ///< Null for the large casters.
    ClusterList to_cull;
    ClusterList to_draw;
};

inline bool may_cast(const CullCastersArgs& args, uint cascade, const Bounds& bounds) {
    const View view = args.frame->shadows.cascades[cascade];
    ScreenRect rect = orthographic_rect_in(view, bounds);
    if (rect.is_empty()) return false;
    if (args.floors.is_null()) return true;
    rect.low.y += int(cascade * view.size.y);
    rect.high.y += int(cascade * view.size.y);
    return !is_hidden(args.floors, cascade_stack_size(view, args.frame->shadows.cascade_count), rect);
}

SL_COMPUTE(128, 1, 1) inline void cull_casting_instances(const CullCastersArgs& args) {
    constexpr float kLargeTexels = 16.0f;
    constexpr float kFewestTexels = 6.0f;
    const FramePtr frame = args.frame;
    const uint slot = thread_id().x;
    if (slot >= frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = frame->scene.instances + slot;
    if (instance->mesh.is_null() || instance->kind == format::SurfaceKind::water) return;
    const Bounds bounds = bounds_of(frame, instance);
    const float radius = bounds.radius();
    const float area = shadow_area(bounds, frame->daylight.to_light);

    for (uint cascade = 0; cascade < frame->shadows.cascade_count; ++cascade) {
        const float texel = frame->shadows.cascades[cascade].texel;
        if (area < kFewestTexels * texel * texel) break;
        const bool is_large = radius >= max(frame->shadows.large_radius, kLargeTexels * texel);
        if (is_large == args.floors.is_null() && may_cast(args, cascade, bounds)) {
            add_caster(frame, args.to_cull, slot, bounds, texel, cascade);
        }
    }
}

SL_COMPUTE(kCullGroupSize, 1, 1) inline void cull_casting_clusters(const CullCastersArgs& args) {
    const uint count = args.to_cull.places_to_cull();
    for (uint place = thread_id().x; place < count; place += group_count().x * kCullGroupSize) {
        Caster caster{};
        if (!take_caster(args.frame, args.to_cull, place, caster) || caster.is_blended) continue;
        if (may_cast(args, caster.listed.tag, caster.bounds)) args.to_draw.add_to_draw(caster.listed);
    }
}

}  // namespace sprawl::render
