// Follows a ray across the screen, through the depth pyramid. Each pixel stands for a slab, so a ray passes behind a
// lamp post and goes on.
#pragma once

#include <sprawl/render/detail/reflections/pyramid_shader.h>

namespace sprawl::render::ssr {

/// A slab's back, as a share of its front's depth. It so thickens with distance.
constexpr float kSlabBack = 1.0f / 1.04f;

/// Likewise for the thickest that a thing is likely to be.
constexpr float kThickestBack = 1.0f / 1.4f;

/// A ray in pixels and rasterised depth, in which it is a straight line. One unit along it crosses one pixel.
struct ScreenRay {
    float3 start;
    float3 step;
    float length;

    float3 at(float along) const { return start + step * along; }
};

inline float3 to_screen(uint2 size, float4 clip) {
    return float3((float2(clip.x, clip.y) / clip.w + 1.0f) * 0.5f * float2(size), clip.z / clip.w);
}

inline ScreenRay make_screen_ray(Frame frame, float3 origin, float3 direction) {
    constexpr float kFarthestMetres = 30000.0f;
    const float4 from = frame->to_clip * float4(origin, 1.0f);
    const float4 way = frame->to_clip * float4(direction, 0.0f);
    // A ray that comes towards the camera stops short of it.
    const float metres = way.w < 0.0f ? min(0.95f * from.w / -way.w, kFarthestMetres) : kFarthestMetres;
    const float3 start = to_screen(frame->size, from);
    const float3 change = to_screen(frame->size, from + way * metres) - start;
    const float pixels = max(max(abs(change.x), abs(change.y)), 1e-3f);
    const float3 step = change / pixels;
    const float2 flat = float2(step.x, step.y);
    const float2 to_border =
        abs(sprawl::step(0.0f, flat) * float2(frame->size) - float2(start.x, start.y)) / max(abs(flat), 1e-6f);
    return {start, step, min(pixels, min_lane(to_border) - 0.01f)};
}

struct DepthField {
    Ptr<const DepthSpan> cells;
    Texture2D<float> pixels;
    uint2 size;

    DepthSpan at(uint level, uint2 cell) const {
        if (level == 0u) return DepthSpan::of(pixels.load(int2(cell)));
        return cells[cell_index(cells_over(size, kTopLevel), level, cell)];
    }
};

struct March {
    float along;
    uint level;
    bool has_hit;
    bool went_behind = false;  ///< And so closely that it may have gone through.

    void step_on(const DepthField& field, const ScreenRay& ray) {
        constexpr float kPastEdge = 0.01f;
        const float3 point = ray.at(along);
        const float2 flat = float2(ray.step.x, ray.step.y);
        const uint2 cell = min(uint2(max(float2(point.x, point.y), 0.0f)), field.size - 1u) >> level;
        const float2 far_corner = (float2(cell) + step(0.0f, flat)) * float(1u << level);
        const float leaves =
            along + min_lane((abs(far_corner - float2(point.x, point.y)) + 1e-6f) / max(abs(flat), 1e-9f));
        const float leaving_depth = ray.at(leaves).z;
        const DepthSpan span = field.at(level, cell);
        const bool is_in_front = min(point.z, leaving_depth) > span.nearest;
        if (is_in_front || max(point.z, leaving_depth) < span.farthest * kSlabBack) {
            if (!is_in_front && point.z > span.farthest * kThickestBack) went_behind = true;
            along = leaves + kPastEdge;
            level = min(level + 1u, kTopLevel);
            return;
        }
        if (point.z > span.nearest) along += (span.nearest - point.z) / ray.step.z;
        has_hit = level == 0u;
        level = max(level, 1u) - 1u;
    }
};

/// Every lane of the wave calls it. Once only a few are left it gives up on them, unless one `must_finish`.
inline March march(const DepthField& field, const ScreenRay& ray, uint most_steps, bool must_finish) {
    March state{1.5f, 0u, false};  // Clear of the pixel that it starts on.
    for (uint count = 0; count < most_steps; count += 2u) {
        const bool goes_on = !state.has_hit && state.along < ray.length;
        const uint left = wave_sum(goes_on ? (must_finish ? wave_size() : 1u) : 0u);
        if (left <= (2u * count < most_steps ? 0u : wave_size() / 8u)) break;
        if (goes_on) state.step_on(field, ray);
        if (!state.has_hit && state.along < ray.length) state.step_on(field, ray);
    }
    return state;
}

}  // namespace sprawl::render::ssr
