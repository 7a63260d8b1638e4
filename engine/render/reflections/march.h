// Follows a ray across the screen, through the depth pyramid. Each pixel stands for a slab that thickens with distance,
// so a ray passes behind a lamp post and goes on.
#pragma once

#include <sprawl/render/geometry/depth_pyramid_shader.h>

namespace sprawl::render {

/// A ray in pixels and rasterised depth, in which it is a straight line. One unit along it crosses one pixel.
struct ScreenRay {
    float3 start;
    float3 step;
    float length;

    float3 at(float along) const { return start + step * along; }
};

inline float3 to_screen(const View& view, float4 clip) {
    return float3((float2(clip.x, clip.y) / clip.w + 1.0f) * 0.5f * float2(view.size), clip.z / clip.w);
}

inline ScreenRay make_screen_ray(const View& view, float3 origin, float3 direction) {
    constexpr float kFarthestMetres = 5000.0f;
    const float4 from = view.to_clip * float4(origin, 1.0f);
    const float4 way = view.to_clip * float4(direction, 0.0f);
    // A ray that comes towards the camera stops short of it.
    const float metres = way.w < 0.0f ? min(0.95f * from.w / -way.w, kFarthestMetres) : kFarthestMetres;
    const float3 start = to_screen(view, from);
    const float3 change = to_screen(view, from + way * metres) - start;
    const float pixels = max(max(abs(change.x), abs(change.y)), 1e-3f);
    const float3 step = change / pixels;
    const float2 flat = float2(step.x, step.y);
    const float2 to_border =
        abs(sprawl::step(0.0f, flat) * float2(view.size) - float2(start.x, start.y)) / max(abs(flat), 1e-6f);
    return {start, step, min(pixels, min_lane(to_border) - 0.01f)};
}

struct DepthField {
    Ptr<const DepthRange> pyramid;
    Texture2D<float> pixels;
    uint2 screen;

    /// Level 0 is the pixels, and the pyramid's levels follow.
    static uint shift_of(uint level) { return level == 0u ? 0u : level + kFirstCellShift - 1u; }

    DepthRange range(uint level, uint2 cell) const {
        if (level > 0u) return pyramid[pyramid_layout(screen).index(level - 1u, cell)];
        const float depth = pixels.load(int2(cell));
        return {depth, depth};
    }
};

/// How far along the ray it first meets a slab; negative if it leaves the screen or runs out of steps.
inline float march(const DepthField& field, const ScreenRay& ray, uint most_steps) {
    constexpr float kSlabBack = 1.0f / 1.04f;
    constexpr float kPastEdge = 0.01f;
    const float2 flat = float2(ray.step.x, ray.step.y);
    const float2 per_pixel = 1.0f / max(abs(flat), 1e-6f);
    float along = 1.5f;  // Clear of the pixel that it starts on.
    uint level = 0;
    for (uint count = 0; count < most_steps && along < ray.length; ++count) {
        const float3 point = ray.at(along);
        const uint shift = DepthField::shift_of(level);
        const uint2 cell = min(uint2(float2(point.x, point.y)), field.screen - 1u) >> shift;
        const float2 far_corner = (float2(cell) + step(0.0f, flat)) * float(1u << shift);
        const float leaves = along + min_lane(abs(far_corner - float2(point.x, point.y)) * per_pixel);
        const float leaving_depth = ray.at(leaves).z;
        const DepthRange range = field.range(level, cell);
        const bool misses = range.nearest == 0.0f || min(point.z, leaving_depth) > range.nearest ||
                            max(point.z, leaving_depth) < range.farthest * kSlabBack;
        if (misses) {
            along = leaves + kPastEdge;
            level = min(level + 1u, kPyramidLevels);
        } else if (level == 0u) {
            return along;
        } else {
            if (point.z > range.nearest) along += (range.nearest - point.z) / ray.step.z;
            --level;
        }
    }
    return -1.0f;
}

}  // namespace sprawl::render
