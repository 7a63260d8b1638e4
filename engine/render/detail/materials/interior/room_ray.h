// The room behind a pane: a box that the view ray is traced into (van Dongen, "Interior mapping"), with things in it.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

/// A wall's own axes at a point.
struct WallFrame {
    float3 right;
    float3 up;
    float2 cell_size;  ///< Metres in a unit of uv.
    float2 slope;      ///< The uv that the view ray crosses for each metre that it goes in.
    float pixel;       ///< The metres that a pixel covers across the ray.
};

inline WallFrame wall_frame_at(const SurfacePoint& point) {
    const float2 cell_size = max(float2(length(point.u_step), length(point.v_step)), 0.01f);
    const float3 right = point.u_step / cell_size.x;
    const float3 up = point.v_step / cell_size.y;
    const float inwards = max(dot(point.to_eye, point.face_normal), 0.02f);
    return {right, up, cell_size, float2(dot(point.to_eye, right), dot(point.to_eye, up)) / (-inwards * cell_size),
            point.footprint * sqrt(inwards)};
}

/// 1 in the least lane, and 0 in the others. Testing each against the minimum can miss on a GPU, which may work a lane
/// out twice.
inline float3 least_axis(float3 lanes) {
    if (lanes.x < min(lanes.y, lanes.z)) return float3(1.0f, 0.0f, 0.0f);
    return lanes.y < lanes.z ? float3(0.0f, 1.0f, 0.0f) : float3(0.0f, 0.0f, 1.0f);
}

/// What a ray has met so far. In a room, X runs along the window's wall, Y up from the floor and Z inwards, in metres.
struct RoomRay {
    float3 start;
    float3 way;   ///< Its Z is 1.
    float3 size;  ///< Of the room.
    float pixel;
    float depth;
    float3 normal;
    uint thing;  ///< 0 for the room's own walls, floor and ceiling.

    float3 end() const { return start + way * depth; }
    /// Along and up a face that stands, or X and Z of one that lies.
    float2 place() const {
        const float3 point = end();
        return float2(normal.x != 0.0f ? point.z : point.x, normal.y != 0.0f ? point.z : point.y);
    }
    /// The metres of that face that the pixel covers.
    float blur() const { return 1.5f * pixel * rsqrt(max(abs(dot(normalize(way), normal)), 0.02f)) + 0.004f; }

    void meet_box(float3 low, float3 high, uint number) {
        const float3 one = (low - start) / way;
        const float3 other = (high - start) / way;
        const float3 entries = min(one, other);
        const float entry = max_lane(entries);
        if (entry <= 0.0f || entry >= min(depth, min_lane(max(one, other)))) return;
        depth = entry;
        normal = least_axis(-entries) * -sign(way);
        thing = number;
    }

    /// Where it passes an upright axis at `foot`, X and Z: how far aside, how high, and how far in. The first is vast
    /// if something hides the axis.
    float3 pass_axis(float2 foot) const {
        const float2 level = float2(way.x, 1.0f);
        const float2 apart = foot - float2(start.x, 0.0f);
        const float along = dot(apart, level) / dot(level, level);
        const float aside = (apart.y * level.x - apart.x) / length(level);
        return float3(along > 0.0f && along < depth ? aside : 99.0f, start.y + way.y * along, along);
    }

    /// Corners are darker, and so is furniture where it meets the floor.
    float openness() const {
        const float3 point = end();
        const float3 clear = min(float3(point.x, point.y, 9.0f), size - point) + abs(normal) * 9.0f;
        const float3 open = 0.45f + 0.55f * sqrt(saturate(clear * 1.3f));
        return open.x * open.y * open.z;
    }

    /// From a bulb, with what bounces round the room. About 1 two metres from it.
    float light_from(float3 bulb) const {
        const float3 apart = bulb - end();
        const float distance2 = dot(apart, apart);
        return (0.9f + 3.6f * saturate(dot(apart, normal) * rsqrt(distance2 + 1e-4f))) / (1.2f + 0.5f * distance2) +
               0.1f;
    }
};

/// `start` is on the glass.
inline RoomRay enter_room(const WallFrame& wall, float2 start, float3 size) {
    const float2 slope = wall.slope * wall.cell_size;
    const float3 way = float3((step(0.0f, slope) * 2.0f - 1.0f) * max(abs(slope), 1e-4f), 1.0f);
    const float3 inside = float3(clamp(start, float2(0.0f), float2(size.xy)), 0.0f);
    const float3 exits = (step(0.0f, way) * size - inside) / way;
    const float depth = min_lane(exits);
    return {inside, way, size, wall.pixel, depth, least_axis(exits) * -sign(way), 0u};
}

/// Warm or cold, from 0 to 1, with a luminance near 1.
inline float3 lamp_colour(float coldness) {
    return coldness < 0.5f ? lerp(float3(1.55f, 0.78f, 0.28f), float3(1.12f, 0.96f, 0.68f), 2.0f * coldness)
                           : lerp(float3(1.12f, 0.96f, 0.68f), float3(0.68f, 1.0f, 1.2f), 2.0f * coldness - 1.0f);
}

/// The albedo of something dyed or printed. All three run from 0 to 1.
inline float3 dye(float hue, float vividness, float lightness) {
    const float3 wheel = 0.5f + 0.5f * cos(2.0f * kPi * (hue - float3(0.0f, 0.3f, 0.6f)));
    return lerp(float3(0.8f, 0.76f, 0.7f), wheel * wheel + 0.02f, vividness) * (0.06f + 0.94f * lightness * lightness);
}

/// Lays a row of framed pictures on a wall, one in most stretches of `pitch` metres.
inline float3 hang_pictures(float3 wall_colour, float2 place, float blur, float pitch, uint seed) {
    const float4 picture = four_units(scramble(seed, uint(place.x / pitch + 8.0f)));
    const float2 half_size = float2(0.14f + 0.22f * picture.x, 0.18f + 0.2f * picture.y) * min(pitch, 1.4f);
    const float2 from_middle = float2((frac(place.x / pitch) - 0.5f) * pitch, place.y - 1.65f);
    const float frame = picture.w < 0.75f ? box(from_middle, float2(blur), -half_size, half_size) : 0.0f;
    const float wave = from_middle.y + 0.08f * sin(from_middle.x * 9.0f + picture.x * 20.0f);
    const float3 canvas = dye(picture.z + 0.15f * sign(wave), 0.7f, 0.75f + 0.6f * from_middle.y);
    return lerp(wall_colour,
                lerp(float3(0.03f), canvas, box(from_middle, float2(blur), 0.04f - half_size, half_size - 0.04f)),
                frame);
}

}  // namespace sprawl::render
