// Walls with windows.
#pragma once

#include <sprawl/render/materials/rooms.h>
#include <sprawl/render/materials/walls.h>

namespace sprawl::render {

constexpr float kRoomGlowAtNight = 0.55f;
constexpr float kRoomGlowByDay = 0.022f;

/// What all the windows of one building share.
struct Glazing {
    float3 tint;
    float3 frame_colour;
    float recess;  ///< Metres behind the wall's face.
    float lit_share;
    float coldness;
    uint bays_a_room;
    float panes;
};

inline Glazing glazing_of(Ptr<const format::Material> material, uint seed) {
    const float4 look = four_units(scramble(seed, 1u));
    const float4 use = four_units(scramble(seed, 2u));
    const bool is_curtain = material->finish == format::Finish::metal;
    const bool is_office = is_curtain || material->windows.width > 0.75f;
    const float3 cool = lerp(float3(0.2f, 0.34f, 0.5f), float3(0.2f, 0.38f, 0.38f), look.x);
    const float3 tint =
        look.y < 0.12f ? float3(0.4f, 0.3f, 0.2f) : lerp(cool, float3(0.26f, 0.28f, 0.31f), look.y * look.y);
    return {.tint = tint * (is_curtain ? 0.45f + 0.75f * look.z : 0.32f),
            .frame_colour = float3(look.w < 0.35f && !is_office ? 0.5f : 0.03f),
            .recess = is_curtain ? 0.04f : 0.2f,
            .lit_share = material->windows.lit * (0.45f + 1.0f * use.x * use.x),
            .coldness = is_office ? 0.25f + 0.85f * use.y : 0.3f * use.y,
            .bays_a_room = is_office ? 2u + uint(use.z * 6.0f) : 1u + uint(use.z * 1.7f),
            .panes = use.w < 0.6f ? 2.0f : 1.0f};
}

/// The light of the room behind a cell: zero if it is dark. Whole floors tend to be lit together.
inline float3 room_light(const Glazing& glazing, int2 cell, uint seed) {
    const uint storey = scramble(seed, uint(cell.y) + 100u);
    const uint room = scramble(storey, (uint(cell.x) + (storey & 7u)) / glazing.bays_a_room);
    const float4 traits = four_units(room);
    const float busy = to_unit(storey);
    if (traits.x >= glazing.lit_share * (0.3f + 2.1f * busy * busy)) return float3(0.0f);
    if (traits.w < 0.03f) return neon_colour(room >> 5) * 1.2f;
    return lamp_colour(saturate(glazing.coldness + (traits.y - 0.5f) * 0.6f)) * (0.2f + 1.5f * traits.z * traits.z);
}

/// Mixes a share of `other` into the surface.
inline void cover(Surface& surface, const Surface& other, float share) {
    surface.albedo = lerp(surface.albedo, other.albedo, share);
    surface.normal = normalize(lerp(surface.normal, other.normal, share));
    surface.emission = lerp(surface.emission, other.emission, share);
    surface.roughness = lerp(surface.roughness, other.roughness, share);
    surface.metallic = lerp(surface.metallic, other.metallic, share);
    surface.occlusion = lerp(surface.occlusion, other.occlusion, share);
}

inline Surface painted(float3 colour, float3 normal) { return {colour, normal, float3(0.0f), 0.5f, 0.0f, 1.0f, 0.0f}; }

/// Coated glass is shaded as a dark metal, with the room as its emission. No two panes lie quite flat.
inline Surface glass(float3 tint, const WallFrame& wall, float3 normal, float2 tilt, float3 glow) {
    return {tint, normalize(normal + (wall.right * tilt.x + wall.up * tilt.y) * 0.025f), glow, 0.07f, 1.0f, 1.0f, 0.0f};
}

/// The opening from `low` to `high` in a cell, as seen from near: its sides, its frame, a blind and the room.
inline Surface near_window(FramePtr frame, const SurfacePoint& point, const Glazing& glazing, float2 low, float2 high,
                           float3 light, const Surface& wall_surface) {
    const WallFrame wall = wall_frame_at(point);
    const float2 width = point.uv_width();
    const uint window = scramble(point.seed, int2(floor(point.uv)));
    const float4 traits = four_units(window);
    const float2 within = frac(point.uv) + wall.slope * glazing.recess;
    const float2 in_opening = (within - low) / (high - low);

    const float night = frame->daylight.night;
    const float3 glow = light * (kRoomGlowAtNight * night) + lerp(kRoomGlowByDay, 0.002f, night);
    const float3 room = look_into_room(wall, saturate(within), scramble(window), 0.36f, point.footprint);
    Surface surface = glass(glazing.tint, wall, wall_surface.normal, float2(traits.x, traits.y) - 0.5f, glow * room);

    const float drawn = saturate(traits.z * 2.0f - 0.9f);
    Surface blind = surface;
    blind.albedo = lerp(glazing.tint, float3(0.42f, 0.4f, 0.36f) * (0.5f + 0.7f * traits.w), 0.75f);
    blind.metallic = glazing.recess < 0.1f ? 0.85f : 0.2f;
    blind.emission =
        glow * (0.55f + 0.3f * stripes(within.y * wall.cell_size.y * 12.0f, point.footprint * 12.0f, 0.0f, 0.6f));
    cover(surface, blind, band(in_opening.y, width.y / (high.y - low.y), 1.0f - drawn, 2.0f));

    const float2 panes = float2(glazing.panes, glazing.recess < 0.1f ? 1.0f : 2.0f);
    const float2 bar = 0.03f * panes / (wall.cell_size * (high - low));
    const float2 pane_width = width * panes / (high - low);
    const float clear = stripes(in_opening.x * panes.x, pane_width.x, bar.x, 1.0f - bar.x) *
                        stripes(in_opening.y * panes.y, pane_width.y, bar.y, 1.0f - bar.y);
    cover(surface, painted(glazing.frame_colour, wall_surface.normal), 1.0f - clear);

    // A ray that leaves the opening before it reaches the glass has met the reveal.
    const float2 beyond = max(low - within, within - high) / max(abs(wall.slope), 1e-4f);
    Surface reveal = wall_surface;
    reveal.normal = normalize((beyond.x > beyond.y ? wall.right * -sign(wall.slope.x) : wall.up * -sign(wall.slope.y)) +
                              wall_surface.normal * 0.2f);
    reveal.occlusion = 0.6f;
    reveal.emission = wall_surface.albedo * light * (0.5f * kRoomGlowAtNight * night);
    cover(surface, reveal, 1.0f - box(within, width, low, high));
    return surface;
}

/// The tops of the tallest towers are lit from their setbacks at night.
inline float3 floodlight(FramePtr frame, const SurfacePoint& point) {
    constexpr float kLowestLit = 270.0f;
    constexpr float kTierHeight = 45.0f;
    const float above = point.from_node.y - kLowestLit;
    if (above < 0.0f) return float3(0.0f);
    const float fall = 1.0f - frac(above / kTierHeight);
    return lamp_colour(to_unit(scramble(point.seed, 3u))) * (frame->daylight.night * (0.25f + 1.6f * fall * fall));
}

/// The window of a cell, and the shares of the pixel that lie in its column and in itself.
struct Opening {
    float2 low;
    float2 high;
    float column;
    float share;
};

inline Opening opening_at(Ptr<const format::Material> material, const SurfacePoint& point) {
    const format::WindowLayout layout = material->windows;
    const float2 low = float2(0.5f - 0.5f * layout.width, layout.sill);
    const float2 high = min(low + max(float2(layout.width, layout.height), 0.01f), 1.0f);
    const float2 width = point.uv_width();
    const float column = stripes(point.uv.x, width.x, low.x, high.x);
    return {low, high, column, column * stripes(point.uv.y, width.y, low.y, high.y)};
}

inline void paint_facade(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                         Surface& surface) {
    const Glazing glazing = glazing_of(material, point.seed);
    const Opening opening = opening_at(material, point);
    const float2 low = opening.low;
    const float2 high = opening.high;
    const float2 width = point.uv_width();
    const float column = opening.column;

    if (material->finish == format::Finish::metal) {
        // Between the floors of a curtain wall is the same glass, with nothing behind it.
        Surface spandrel = painted(lerp(glazing.tint, surface.albedo, 0.4f) * 0.75f, surface.normal);
        spandrel.metallic = 0.9f;
        spandrel.roughness = 0.2f;
        cover(surface, spandrel, column);
    } else {
        const float sill = stripes(point.uv.y, width.y, max(low.y - 0.035f, 0.0f), low.y);
        const float lintel = stripes(point.uv.y, width.y, high.y, min(high.y + 0.06f, 1.0f));
        const float drip = stripes(point.uv.y, width.y, 0.0f, max(low.y - 0.035f, 0.0f));
        surface.albedo *= 1.0f - 0.16f * drip * column;
        surface.albedo =
            lerp(surface.albedo, surface.albedo * 0.5f + float3(0.2f, 0.19f, 0.17f), (sill + lintel * 0.7f) * column);
    }
    surface.emission += surface.albedo * floodlight(frame, point);
    if (opening.share == 0.0f) return;

    // Once a pixel holds several windows, they all give the building's mean light.
    const float3 mean_light = lamp_colour(saturate(glazing.coldness)) * (0.7f * glazing.lit_share);
    const float3 own_light = room_light(glazing, int2(floor(point.uv)), point.seed);
    const float3 light = lerp(own_light, mean_light, smoothstep(1.0f, 3.0f, min_lane(width)));
    const float night = frame->daylight.night;
    const float tone = lerp(0.6f + 0.8f * to_unit(scramble(point.seed + 5u, int2(floor(point.uv)))), 1.0f,
                            saturate(max_lane(width) + (glazing.recess < 0.1f ? 0.7f : 0.0f)));
    Surface window = painted(glazing.tint * tone, surface.normal);
    window.metallic = 1.0f;
    window.roughness = 0.12f;
    window.emission = light * (0.7f * kRoomGlowAtNight * night) + lerp(0.6f * kRoomGlowByDay, 0.002f, night);
    const float nearness = smoothstep(0.3f, 0.12f, min_lane(width));
    if (nearness > 0.0f) cover(window, near_window(frame, point, glazing, low, high, light, surface), nearness);
    cover(surface, window, opening.share);
}

}  // namespace sprawl::render
