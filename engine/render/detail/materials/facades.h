// Walls with windows.
#pragma once

#include <sprawl/render/detail/materials/walls.h>
#include <sprawl/render/detail/materials/windows.h>

namespace sprawl::render {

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

/// The masonry round a window: a sill, a lintel, on many buildings a panel of another colour between one window and the
/// next, and the dirt that rain washes down from the sill's ends.
inline void dress_masonry(const SurfacePoint& point, const Opening& opening, float grime, Surface& surface) {
    const float2 width = point.uv_width();
    const float4 look = four_units(scramble(point.seed, 6u));
    const float under = max(opening.low.y - 0.035f, 0.0f);
    const float panel = look.x < 0.45f ? opening.column : 0.0f;
    surface.albedo *= lerp(float3(1.0f), lerp(float3(0.4f, 0.42f, 0.42f), float3(0.8f, 0.66f, 0.55f), look.y), panel);
    const float trim = stripes(point.uv.y, width.y, under, opening.low.y) +
                       look.z * stripes(point.uv.y, width.y, opening.high.y, min(opening.high.y + 0.06f, 1.0f));
    surface.albedo = lerp(surface.albedo, surface.albedo * 0.5f + float3(0.2f, 0.19f, 0.17f), trim * opening.column);

    const float below = frac(under - point.uv.y) / max(1.0f - (opening.high.y - under), 0.05f);
    const float from_end = abs(abs(frac(point.uv.x) - 0.5f) - 0.5f * (opening.high.x - opening.low.x));
    const float4 runs = filtered_noise(float2(point.uv.x, floor(point.uv.y - under) * 0.25f), 16.0f, width.x);
    const float source = max(saturate(1.0f - 14.0f * from_end), 0.6f * opening.column);
    const float own = to_unit(scramble(point.seed + 9u, int2(floor(point.uv - float2(0.0f, under)))));
    const float stain = source * saturate(1.0f - below * (1.2f - 1.4f * runs.x)) * (0.3f + own + runs.y);
    surface.albedo *=
        1.0f - min(1.5f * grime, 0.9f) * saturate(lerp(stain, 0.15f, saturate(3.0f * max_lane(width) - 0.5f)));
}

/// A floor of machines has slats in place of glass.
inline void cover_with_louvres(const SurfacePoint& point, const Tenancy& tenancy, Surface& window) {
    const float floors = float(tenancy.floors_a_plant);
    const float width = point.uv_width().y;
    const float share = stripes(point.uv.y / floors, width / floors, 0.0f, 1.0f / floors) * step(1.0f, point.uv.y);
    const float slat = stripes(point.uv.y * 12.0f, width * 12.0f, 0.0f, 0.55f);
    cover(window,
          painted(float3(0.01f + slat * (0.06f + 0.2f * to_unit(scramble(point.seed, 12u)))), point.face_normal),
          share);
}

inline void paint_facade(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                         Surface& surface) {
    const Tenancy tenancy = tenancy_of(material, point.seed);
    const Glazing glazing = glazing_of(material, tenancy);
    const Opening opening = opening_at(material, point);
    const float2 width = point.uv_width();
    const float4 own =
        (four_units(scramble(point.seed + 5u, int2(floor(point.uv)))) - 0.5f) * saturate(1.2f - max_lane(width));

    if (glazing.is_curtain_wall) {
        // Between the floors of a curtain wall is the same glass, with a painted tray behind it.
        const float3 tray = surface.albedo * (0.35f * to_unit(scramble(point.seed, 6u)));
        Surface spandrel =
            glass(glazing.tint * 0.75f, tray, point.face_normal + float3(own.xyz) * 0.015f, float3(0.0f));
        spandrel.roughness = 0.14f;
        cover(surface, spandrel, opening.column);
    } else {
        dress_masonry(point, opening, material->character.grime, surface);
    }
    surface.emission += surface.albedo * floodlight(frame, point);
    if (opening.share == 0.0f) return;

    const float3 light = filtered_room_light(tenancy, point.uv, width, opening.low, opening.high) * lamp_glow(frame);
    const float blinds = glazing.is_curtain_wall ? 0.008f : 0.05f + 0.1f * own.w;
    Surface window =
        glass(glazing.tint * (1.0f + 0.14f * own.z), float3(blinds), point.face_normal + float3(own.xyz) * 0.022f,
              light * kMeanRoom + daylight_indoors(frame) * 0.15f);
    window.roughness = 0.1f;
    const float nearness = smoothstep(0.32f, 0.16f, min_lane(width));
    if (nearness > 0.0f) {
        cover(window, near_window(frame, point, tenancy, glazing, opening.low, opening.high, light, surface), nearness);
    }
    // From afar the lamps' mean already leaves those floors out.
    const float3 uncovered = window.emission;
    if (tenancy.is_office) cover_with_louvres(point, tenancy, window);
    window.emission = lerp(uncovered, window.emission, nearness);
    cover(surface, window, opening.share);
}

}  // namespace sprawl::render
