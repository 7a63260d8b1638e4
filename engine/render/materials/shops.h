// Shop fronts.
#pragma once

#include <sprawl/render/materials/facades.h>
#include <sprawl/render/materials/library/slots.h>

namespace sprawl::render {

inline Surface shop_sign(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, uint shop) {
    constexpr float kLineShare = 0.17f;
    const float4 traits = four_units(scramble(shop, 1u));
    const float3 colour = neon_colour(shop >> 3);
    const float height = min(kLineShare * wall.cell_size.y, (wall.cell_size.x - 0.7f) * 2.0f / float(kLongestName));
    const float2 to_line = wall.cell_size / max(height, 0.01f);
    const uint name =
        (scramble(point.seed) % kShopNames + uint(abs(point.uv.x)) * 7u) % kShopNames;  // Neighbours differ.
    const float ink = ink_of(frame, name, (frac(point.uv) - float2(0.5f, 0.84f)) * to_line, point.uv_width() * to_line);

    const bool is_light_box = traits.y < 0.3f;
    const float3 board =
        is_light_box ? lerp(colour, float3(1.0f), 0.3f * traits.z) * 0.45f : 0.015f + colour * (0.09f * traits.z);
    const float3 letters = is_light_box ? float3(0.8f) : lerp(colour, float3(1.0f), traits.w * traits.w) * 0.8f;
    Surface sign_board = painted(lerp(board, letters, ink), point.face_normal);
    sign_board.emission = sign_board.albedo * (frame->daylight.night * (is_light_box ? 1.8f : 4.5f * ink));
    return sign_board;
}

inline Surface shop_window(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, uint shop) {
    const float4 traits = four_units(shop);
    const float2 within = frac(point.uv);
    const float2 width = point.uv_width();
    if (traits.x < 0.16f) {
        const float slats = wall.cell_size.y * 9.0f;
        const float groove = stripes(within.y * slats, width.y * slats, 0.0f, 0.25f);
        Surface shutter =
            painted(float3(0.2f, 0.21f, 0.22f) * (0.5f + traits.y) * (1.0f - 0.6f * groove), point.face_normal);
        shutter.metallic = 0.5f;
        return shutter;
    }
    const float3 lamps = traits.z < 0.22f ? neon_colour(shop >> 9) + 0.12f : lamp_colour(traits.y);
    const float strength = lerp(0.07f, 0.12f + 0.6f * traits.w * traits.w, frame->daylight.night);
    const float3 room = look_into_room(wall, float2(within.x, saturate(within.y / 0.74f)), shop, 0.5f, point.footprint);
    Surface surface = glass(float3(0.06f), wall, point.face_normal, float2(0.0f), lamps * room * strength);

    const float panes = max(round(wall.cell_size.x / 1.6f), 1.0f);
    const float bar = 0.035f * panes / wall.cell_size.x;
    const bool is_door = floor(within.x * panes) == floor(traits.y * panes);
    const float clear =
        stripes(within.x * panes, width.x * panes, bar, 1.0f - bar) *
        (band(within.y, width.y, is_door ? 0.035f : 0.11f, 0.56f) + band(within.y, width.y, 0.575f, 1.0f));
    cover(surface, painted(float3(0.02f + 0.1f * traits.z * traits.z), point.face_normal), 1.0f - clear);
    return surface;
}

/// The shares of the pixel that lie in a shop's window and in its fascia.
inline float2 shop_openings(const SurfacePoint& point) {
    const float2 width = point.uv_width();
    const float pier = min(0.3f / max(length(point.u_step), 0.01f), 0.2f);
    return float2(band(point.uv.y, width.y, 0.0f, 0.72f), band(point.uv.y, width.y, 0.745f, 0.935f)) *
           stripes(point.uv.x, width.x, pier, 1.0f - pier);
}

inline void paint_shop_front(FramePtr frame, const SurfacePoint& point, Surface& surface) {
    const WallFrame wall = wall_frame_at(point);
    const uint shop = scramble(point.seed, uint(int(floor(point.uv.x))) + 900u);
    const float2 openings = shop_openings(point);
    surface.albedo *= 0.7f;
    if (openings.x > 0.0f) cover(surface, shop_window(frame, point, wall, shop), openings.x);
    if (openings.y > 0.0f) cover(surface, shop_sign(frame, point, wall, shop), openings.y);
}

}  // namespace sprawl::render
