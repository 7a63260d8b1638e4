// From clip space to a triangle on the pixel grid. Corners are rounded to 1/256 pixel and edges are tested in integers,
// so triangles that share an edge leave no gap and cover no pixel twice.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr int kSubPixelBits = 8;
/// Corners are clipped to this many pixels from the screen's centre, which keeps a tile's edge values in 32 bits.
constexpr float kGuardBandPixels = 16000.0f;

struct ClipTriangle {
    float4 a;
    float4 b;
    float4 c;
};

/// A triangle that five planes have cut.
struct ClipPolygon {
    float4 corners[8];
    uint count;
};

/// The near plane, then the four of the guard band. Positive is inside.
inline float clip_distance(const View& view, uint plane, float4 point) {
    if (plane == 0u) return point.w - view.near_plane;
    const float pixels = plane < 3u ? point.x * float(view.size.x) : point.y * float(view.size.y);
    return point.w * (2.0f * kGuardBandPixels) + ((plane & 1u) != 0u ? pixels : -pixels);
}

inline bool needs_clipping(const View& view, float4 point) {
    const float2 pixels = abs(float2(point.x, point.y)) * float2(view.size);
    return point.w < view.near_plane || max_lane(pixels) > point.w * (2.0f * kGuardBandPixels);
}

/// How far a point is inside the left, right, top and bottom planes.
inline float4 side_distances(float4 clip) { return float4(clip.x, -clip.x, clip.y, -clip.y) + clip.w; }

/// Spares most triangles beside or behind a view the work of clipping.
inline bool is_off_screen(const View& view, const ClipTriangle& clip) {
    return min_lane(max(side_distances(clip.a), max(side_distances(clip.b), side_distances(clip.c)))) < 0.0f ||
           max(clip.a.w, max(clip.b.w, clip.c.w)) < view.near_plane;
}

/// Always from the inner end, so that both triangles on an edge get the same point.
inline float4 crossing(float4 inner, float inner_distance, float4 outer, float outer_distance) {
    return inner + (outer - inner) * (inner_distance / (inner_distance - outer_distance));
}

inline void clip_polygon(const View& view, ClipPolygon& polygon) {
    for (uint plane = 0; plane < 5u && polygon.count >= 3u; ++plane) {
        const ClipPolygon source = polygon;
        polygon.count = 0;
        for (uint index = 0; index < source.count; ++index) {
            const float4 from = source.corners[index];
            const float4 to = source.corners[index + 1u == source.count ? 0u : index + 1u];
            const float from_distance = clip_distance(view, plane, from);
            const float to_distance = clip_distance(view, plane, to);
            const bool starts_inside = from_distance >= 0.0f;
            if (starts_inside && polygon.count < 8u) polygon.corners[polygon.count++] = from;
            if (starts_inside != (to_distance >= 0.0f) && polygon.count < 8u) {
                polygon.corners[polygon.count++] =
                    crossing(starts_inside ? from : to, starts_inside ? from_distance : to_distance,
                             starts_inside ? to : from, starts_inside ? to_distance : from_distance);
            }
        }
    }
}

/// Pixel centres lie on whole multiples of 256.
inline int2 snap(float4 clip, uint2 screen) {
    const float2 half_screen = float2(screen) * 0.5f;
    const float2 pixels = float2(clip.x, clip.y) / clip.w * half_screen + (half_screen - 0.5f);
    return int2(round(pixels * float(1 << kSubPixelBits)));
}

/// Clockwise on screen, with the pixels that it may cover.
struct SnappedTriangle {
    int2 a;
    int2 b;
    int2 c;
    int2 low;
    int2 high;
};

enum class Facing : uint { front, back, either };

/// False if the triangle faces the wrong way or covers no pixel's centre.
inline bool snap_triangle(const ClipTriangle& clip, uint2 screen, Facing facing, SnappedTriangle& snapped) {
    const int2 a = snap(clip.a, screen);
    const int2 b = snap(clip.b, screen);
    const int2 c = snap(clip.c, screen);
    const int64 area = int64(b.x - a.x) * int64(c.y - a.y) - int64(b.y - a.y) * int64(c.x - a.x);
    const bool is_front = area < 0;
    if (area == 0 || facing == (is_front ? Facing::back : Facing::front)) return false;
    snapped.a = a;
    snapped.b = is_front ? c : b;
    snapped.c = is_front ? b : c;
    snapped.low = max((min(a, min(b, c)) + ((1 << kSubPixelBits) - 1)) >> kSubPixelBits, 0);
    snapped.high = min(max(a, max(b, c)) >> kSubPixelBits, int2(screen) - 1);
    return snapped.low.x <= snapped.high.x && snapped.low.y <= snapped.high.y;
}

/// Makes planes over the pixels near `anchor` from the unrounded, unclipped corners, so they are as exact at the near
/// plane as anywhere (Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates").
struct Interpolator {
    float3x3 weights;

    /// dot(plane, (dx, dy, 1)) is the value over w at that many pixels from the anchor.
    float3 plane(float3 corner_values) const { return weights * corner_values; }
};

inline float3 about_anchor(float4 clip, float2 half_screen, float2 anchor_from_centre) {
    return float3(float2(clip.x, clip.y) * half_screen - anchor_from_centre * clip.w, clip.w);
}

inline Interpolator make_interpolator(const ClipTriangle& clip, uint2 screen, int2 anchor) {
    const float2 half_screen = float2(screen) * 0.5f;
    const float2 from_centre = float2(anchor) + 0.5f - half_screen;
    const float3 a = about_anchor(clip.a, half_screen, from_centre);
    const float3 b = about_anchor(clip.b, half_screen, from_centre);
    const float3 c = about_anchor(clip.c, half_screen, from_centre);
    const float volume = dot(a, cross(b - a, c - a));
    const float scale = volume != 0.0f ? 1.0f / volume : 0.0f;
    return {{{cross(b, c - b) * scale, cross(c, a - c) * scale, cross(a, b - a) * scale}}};
}

/// One column of a tile: the rows from `first` to `last`, counted from the tile's top.
struct Span {
    int first;
    int last;
};

constexpr int kTileWidth = 32;
constexpr int kTileHeight = 64;

/// One edge over a tile. A pixel is inside where value + step.x * column + step.y * row is not negative.
struct TileEdge {
    int value;
    int2 step;

    void narrow(int column, Span& span) const {
        const int top = value + step.x * column;
        if (step.y == 0) {
            if (top < 0) span.last = -1;
            return;
        }
        // The quotient is a guess that errs outwards, and the integers correct it.
        const float row = clamp(-float(top) / float(step.y), -1.0f, float(kTileHeight));
        if (step.y > 0) {
            const int first = int(ceil(row - 0.001f));
            span.first = max(span.first, top + step.y * first < 0 ? first + 1 : first);
        } else {
            const int last = int(floor(row + 0.001f));
            span.last = min(span.last, top + step.y * last < 0 ? last - 1 : last);
        }
    }
};

inline TileEdge make_tile_edge(int2 from, int2 to, int2 tile_origin) {
    const int2 step = int2(from.y - to.y, to.x - from.x);
    const int2 offset = (tile_origin << kSubPixelBits) - from;
    // A centre exactly on the edge belongs to the triangle on its right or, if it is level, below it.
    const int bias = step.x > 0 || (step.x == 0 && step.y > 0) ? 0 : 1;
    const int64 value =
        (int64(step.x) * int64(offset.x) + int64(step.y) * int64(offset.y) - int64(bias)) >> kSubPixelBits;
    constexpr int64 kFar = 1 << 30;
    return {int(value < -kFar ? -kFar : (value > kFar ? kFar : value)), step};
}

}  // namespace sprawl::render
