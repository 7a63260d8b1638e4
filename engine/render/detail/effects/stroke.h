// A straight line as a picture shows it.
#pragma once

#include <sprawl/render/detail/effects/tiles.h>

namespace sprawl::render {

/// A rectangle of tiles, with a byte for each of its first and last columns and rows.
constexpr uint kNoTiles = 1u;

struct Stroke {
    float2 from;  ///< In pixels, whose centres are at the halves.
    float2 way;
    float from_depth;  ///< As rasterised. 0 if none of it is in view.
    float to_depth;

    /// How far along it a point is nearest, from 0 to 1.
    float share_at(float2 point) const { return saturate(dot(point - from, way) / max(dot(way, way), 1e-6f)); }
    float distance_at(float2 point, float share) const { return length(point - from - way * share); }
    float depth_at(float share) const { return lerp(from_depth, to_depth, share); }

    uint tiles(float reach, uint2 size) const {
        const float2 low = min(from, from + way) - reach;
        const float2 high = max(from, from + way) + reach;
        const float2 end = float2(size) - 0.5f;
        if (from_depth == 0.0f || !(min_lane(high) >= 0.0f && max_lane(low - end) <= 0.0f)) return kNoTiles;
        const uint2 first = uint2(max(low, 0.0f)) / kPaintTileSide;
        const uint2 last = uint2(min(high, end)) / kPaintTileSide;
        return first.x | (last.x << 8) | (first.y << 16) | (last.y << 24);
    }

    bool touches(uint2 tile, float reach) const {
        const float2 middle = (float2(tile) + 0.5f) * float(kPaintTileSide);
        return distance_at(middle, share_at(middle)) <= reach + 0.7072f * float(kPaintTileSide);
    }
};

inline bool has_tile(uint tiles, uint2 tile) {
    return tile.x >= (tiles & 255u) && tile.x <= ((tiles >> 8) & 255u) && tile.y >= ((tiles >> 16) & 255u) &&
           tile.y <= (tiles >> 24);
}

inline Stroke stroke_between(FramePtr frame, float4 from_clip, float4 to_clip, uint2 size) {
    const float2 from = (float2(from_clip.xy) / from_clip.w + 1.0f) * 0.5f * float2(size);
    const float2 to = (float2(to_clip.xy) / to_clip.w + 1.0f) * 0.5f * float2(size);
    const float near_plane = frame->camera.view.near_plane;
    return {from, to - from, near_plane / from_clip.w, near_plane / to_clip.w};
}

/// How far a point is inside the near plane, or one of four that lie a little outside the view.
inline float inside_guard(FramePtr frame, float4 clip, uint plane) {
    if (plane == 4u) return clip.w - frame->camera.view.near_plane;
    const float across = plane < 2u ? clip.x : clip.y;
    return 1.5f * clip.w + ((plane & 1u) != 0u ? across : -across);
}

/// Cut to about the view, so that its numbers stay small. The points are from the eye.
inline Stroke project_stroke(FramePtr frame, float3 from, float3 to, uint2 size) {
    const float4 from_clip = frame->camera.to_steady_clip * float4(from, 1.0f);
    const float4 to_clip = frame->camera.to_steady_clip * float4(to, 1.0f);
    float start = 0.0f;
    float end = 1.0f;
    for (uint plane = 0; plane < 5u; ++plane) {
        const float first = inside_guard(frame, from_clip, plane);
        const float last = inside_guard(frame, to_clip, plane);
        if (first < 0.0f && last < 0.0f) return {};
        if (first < 0.0f) start = max(start, first / (first - last));
        if (last < 0.0f) end = min(end, first / (first - last));
    }
    if (start >= end) return {};
    return stroke_between(frame, lerp(from_clip, to_clip, start), lerp(from_clip, to_clip, end), size);
}

}  // namespace sprawl::render
