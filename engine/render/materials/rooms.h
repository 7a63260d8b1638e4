// The room behind a window: a box that the view ray is traced into (van Dongen, "Interior mapping").
#pragma once

#include <sprawl/render/materials/shapes.h>
#include <sprawl/render/materials/surface.h>

namespace sprawl::render {

/// A wall's own axes at a point.
struct WallFrame {
    float3 right;
    float3 up;
    float2 cell_size;  ///< Metres in a unit of uv.
    float2 slope;      ///< The uv that the view ray crosses for each metre that it goes in.
};

inline WallFrame wall_frame_at(const SurfacePoint& point) {
    const float2 cell_size = max(float2(length(point.u_step), length(point.v_step)), 0.01f);
    const float3 right = point.u_step / cell_size.x;
    const float3 up = point.v_step / cell_size.y;
    const float inwards = max(dot(point.to_eye, point.face_normal), 0.02f);
    return {right, up, cell_size, float2(dot(point.to_eye, right), dot(point.to_eye, up)) / (-inwards * cell_size)};
}

/// How a lit room looks through the point `within` its cell, about 1 on average. `clutter` is the height of the
/// furniture or shelves, as a share of the room's.
inline float3 look_into_room(const WallFrame& wall, float2 within, uint room, float clutter, float footprint) {
    const float4 traits = four_units(room);
    const float room_depth = 3.0f + 3.5f * traits.x;
    const float2 to_sides = abs(step(0.0f, wall.slope) - within) / max(abs(wall.slope), 1e-4f);
    const float depth = min(min_lane(to_sides), room_depth);
    const float2 hit = within + wall.slope * depth;
    const float3 paint = lerp(float3(1.0f, 0.9f, 0.75f), float3(0.8f, 0.88f, 0.95f), traits.y);
    const float blur = footprint + 0.02f;

    float3 colour = paint * (0.45f + 0.75f * hit.y) * (depth == room_depth ? 0.8f : 1.0f - 0.06f * depth);
    if (depth == to_sides.y && wall.slope.y > 0.0f) {
        const float lamp = stripes(depth / 2.0f, blur * (1.0f + depth), 0.4f, 0.62f) *
                           band(hit.x, blur / wall.cell_size.x, 0.25f, 0.75f);
        colour = lerp(paint * (0.85f - 0.07f * depth), float3(4.0f), lamp);
    } else if (depth == to_sides.y) {
        colour = lerp(float3(0.4f, 0.25f, 0.14f), float3(0.3f, 0.31f, 0.34f), traits.z);
    } else {
        // Doors, pictures and cupboards.
        const float along = depth == room_depth ? hit.x * wall.cell_size.x : depth + 9.0f;
        const float4 thing = four_units(scramble(room, uint(along * 1.1f)));
        if (hit.y < thing.x * 0.85f && hit.y > thing.y - 0.45f)
            colour *= 0.2f + 0.5f * float3(thing.z, thing.z * 0.7f + thing.w * 0.2f, thing.w * 0.8f);
    }

    // A row of furniture stands a little way in.
    const float row_depth = 0.9f + traits.w;
    if (row_depth < depth) {
        const float2 place = within + wall.slope * row_depth;
        const float4 piece = four_units(scramble(room, uint(place.x * wall.cell_size.x * 1.8f + 64.0f)));
        if (place.y < clutter * (0.35f + piece.x) && piece.w > 0.3f)
            colour = 0.05f + 0.4f * float3(piece.y, piece.y * 0.6f + piece.z * 0.3f, piece.z * 0.8f) * (0.3f + place.y);
    }
    return colour;
}

/// Warm or cold, from 0 to 1, with a luminance near 1.
inline float3 lamp_colour(float coldness) {
    return lerp(float3(1.35f, 0.78f, 0.34f), float3(0.72f, 0.95f, 1.2f), coldness);
}

}  // namespace sprawl::render
