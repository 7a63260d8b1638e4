// The tests that decide what a view draws, and at which level of detail.
#pragma once

#include <sprawl/render/detail/geometry/depth_pyramid_shader.h>
#include <sprawl/render/detail/geometry/sway.h>
#include <sprawl/render/detail/geometry/triangle_setup.h>

namespace sprawl::render {

/// A box in a mesh's own space, placed.
struct Bounds {
    Placement placement;
    float3 centre;
    float3 half_size;

    float3 middle() const { return placement.apply(centre); }
    float3 half_extents() const {
        const float3x3 axes = placement.axes;
        return half_size * float3(length(axes.columns[0]), length(axes.columns[1]), length(axes.columns[2]));
    }
    float radius() const { return length(half_extents()); }
};

/// With room for the wind and for a game's displacement.
inline Bounds with_room_to_move(FramePtr frame, Bounds bounds, Ptr<const InstanceData> instance, bool sways) {
    const float3x3 axes = bounds.placement.axes;
    const float3 up = float3(axes.columns[0].y, axes.columns[1].y, axes.columns[2].y);
    const float wind = sways ? most_sway(dot(up, bounds.centre) + dot(abs(up), bounds.half_size)) : 0.0f;
    bounds.half_size += (wind + frame->reach) / max(abs(instance->scale), 1e-9f);
    return bounds;
}

/// A mesh's header does not say whether any of it sways, so all have room to.
inline Bounds bounds_of(FramePtr frame, Ptr<const InstanceData> instance) {
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    return with_room_to_move(frame, Bounds{placement_of(instance, frame->camera.eye), mesh->centre, mesh->half_size},
                             instance, true);
}

inline Bounds bounds_of(FramePtr frame, Ptr<const InstanceData> instance, Ptr<const format::Cluster> cluster) {
    const Bounds bounds{placement_of(instance, frame->camera.eye), cluster->centre, cluster->half_size};
    const bool sways = (cluster->flags & format::kClusterSways) != 0u;
    return sways || frame->reach > 0.0f ? with_room_to_move(frame, bounds, instance, sways) : bounds;
}

/// A box in clip space: its centre, and the way from there to three of its faces.
struct ClipBox {
    float4 centre;
    float4 x;
    float4 y;
    float4 z;
};

inline ClipBox to_clip_box(const float4x4& to_clip, const Placement& placement, float3 centre, float3 half_size) {
    return {to_clip * float4(placement.apply(centre), 1.0f),
            to_clip * float4(placement.axes.columns[0] * half_size.x, 0.0f),
            to_clip * float4(placement.axes.columns[1] * half_size.y, 0.0f),
            to_clip * float4(placement.axes.columns[2] * half_size.z, 0.0f)};
}

/// The pixels whose centres a box may cover.
struct ScreenRect {
    int2 low;
    int2 high;
    float nearest;

    bool is_empty() const { return low.x > high.x || low.y > high.y; }
};

/// `low` and `high` are in clip space. The margin covers the rasteriser's rounding, so culling never changes a pixel.
inline ScreenRect pixels_between(float2 low, float2 high, uint2 screen, float nearest) {
    constexpr float kPixelMargin = 1.0f / 32.0f;
    const float2 half_screen = float2(screen) * 0.5f;
    const float2 first = ceil((max(low, -1.0f) + 1.0f) * half_screen - (0.5f + kPixelMargin));
    const float2 last = floor((min(high, 1.0f) + 1.0f) * half_screen - (0.5f - kPixelMargin));
    return {int2(first), int2(last), nearest};
}

inline ScreenRect to_screen_rect(const ClipBox& box, uint2 screen, float near_plane) {
    const float4 inside = side_distances(box.centre) + abs(side_distances(box.x)) + abs(side_distances(box.y)) +
                          abs(side_distances(box.z));
    const float depth_radius = abs(box.x.w) + abs(box.y.w) + abs(box.z.w);
    if (min_lane(inside) < 0.0f || box.centre.w + depth_radius < near_plane) return {int2(0), int2(-1), 0.0f};
    const float nearest_metres = box.centre.w - depth_radius;
    if (nearest_metres <= near_plane) return {int2(0), int2(screen) - 1, 1.0f};

    float2 low = float2(1.0f);
    float2 high = float2(-1.0f);
    for (uint corner = 0; corner < 8u; ++corner) {
        const float4 clip = box.centre + ((corner & 1u) != 0u ? box.x : -box.x) +
                            ((corner & 2u) != 0u ? box.y : -box.y) + ((corner & 4u) != 0u ? box.z : -box.z);
        const float2 projected = float2(clip.x, clip.y) / clip.w;
        low = min(low, projected);
        high = max(high, projected);
    }
    constexpr float kDepthMargin = 1.001f;
    return pixels_between(low, high, screen, near_plane / nearest_metres * kDepthMargin);
}

inline ScreenRect screen_rect_in(const View& view, const Placement& placement, float3 centre, float3 half_size) {
    return to_screen_rect(to_clip_box(view.to_clip, placement, centre, half_size), view.size, view.near_plane);
}

inline ScreenRect screen_rect_in(const View& view, const Bounds& bounds) {
    return screen_rect_in(view, bounds.placement, bounds.centre, bounds.half_size);
}

inline ScreenRect orthographic_rect_in(const View& view, const Bounds& bounds) {
    constexpr float kDepthMargin = 1e-6f;
    const ClipBox box = to_clip_box(view.to_clip, bounds.placement, bounds.centre, bounds.half_size);
    const float4 reach = abs(box.x) + abs(box.y) + abs(box.z);
    const float4 low = min(box.centre - reach, 2.0f);
    const float4 high = max(box.centre + reach, -2.0f);
    return pixels_between(float2(low.x, low.y), float2(high.x, high.y), view.size, saturate(high.z) + kDepthMargin);
}

inline bool is_hidden(Ptr<const DepthRange> pyramid, uint2 screen, const ScreenRect& rect) {
    return rect.is_empty() || is_hidden(pyramid, screen, uint2(rect.low), uint2(rect.high), rect.nearest);
}

/// From a point to the nearest of an instance's box.
inline float distance_to_box(Ptr<const InstanceData> instance, const Placement& placement, float3 point) {
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const float3 from_centre = rotate(conjugate(instance->rotation), placement.apply(mesh->centre) - point);
    return length(max(abs(from_centre) - mesh->half_size * abs(instance->scale), 0.0f));
}

/// The metres that a pixel of the camera covers at the nearest point of an instance's box.
inline float pixel_size_at(FramePtr frame, Ptr<const InstanceData> instance, const Placement& placement) {
    return distance_to_box(instance, placement, float3(0.0f)) * frame->camera.view.texel;
}

/// A level starts to fade in at this share of the distance at which it takes over.
constexpr float kLevelFadeStart = 0.85f;

/// The coarsest level that strays by no more than `allowed_error` metres.
inline uint choose_level(Ptr<const InstanceData> instance, float allowed_error) {
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const float scale = max_lane(abs(instance->scale));
    uint level = 0;
    while (level + 1u < mesh->level_count && mesh->levels[level + 1u].error * scale <= allowed_error) ++level;
    return level;
}

}  // namespace sprawl::render
