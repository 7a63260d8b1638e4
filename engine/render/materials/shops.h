// Shop fronts and billboards.
#pragma once

#include <sprawl/render/materials/facades.h>

namespace sprawl::render {

inline Surface shop_sign(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, uint shop) {
    constexpr float kLetterHeight = 0.11f;
    const float4 traits = four_units(scramble(shop, 1u));
    const float3 colour = neon_colour(shop >> 3);
    const float letter_width = 0.8f * kLetterHeight * wall.cell_size.y / wall.cell_size.x;
    const float count = floor((0.4f + 0.4f * traits.x) / letter_width);
    const float2 letter_size = float2(letter_width, kLetterHeight);
    const float2 place = (frac(point.uv) - float2(0.5f - 0.5f * count * letter_width, 0.785f)) / letter_size;
    const float ink = lettering(place, point.uv_width() / letter_size, count, shop);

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

inline void paint_shop_front(FramePtr frame, const SurfacePoint& point, Surface& surface) {
    const WallFrame wall = wall_frame_at(point);
    const uint shop = scramble(point.seed, uint(int(floor(point.uv.x))) + 900u);
    const float2 width = point.uv_width();
    const float pier = min(0.3f / wall.cell_size.x, 0.2f);
    const float between_piers = stripes(point.uv.x, width.x, pier, 1.0f - pier);
    const float window = between_piers * band(point.uv.y, width.y, 0.0f, 0.72f);
    const float fascia = between_piers * band(point.uv.y, width.y, 0.745f, 0.935f);
    surface.albedo *= 0.7f;
    if (window > 0.0f) cover(surface, shop_window(frame, point, wall, shop), window);
    if (fascia > 0.0f) cover(surface, shop_sign(frame, point, wall, shop), fascia);
}

inline void paint_billboard(FramePtr frame, const SurfacePoint& point, Surface& surface) {
    const uint advert = scramble(point.seed, 11u);
    const float4 traits = four_units(advert);
    const float2 size = max(float2(length(point.u_step), length(point.v_step)), 0.01f);
    const float2 aspect = size / min_lane(size);
    const float2 place = point.uv * aspect;
    const float2 width = point.uv_width() * aspect;
    const float3 first = neon_colour(advert >> 4);
    const float3 second = neon_colour((advert >> 4) + 1u + (advert & 1u) * 2u);

    float3 colour = lerp(first * 0.5f, second * 0.05f, saturate(point.uv.y + (traits.x - 0.5f) * point.uv.x));
    const float from_emblem = distance(place, aspect * float2(0.3f + 0.4f * traits.y, 0.66f));
    const float rings =
        stripes(from_emblem * (4.0f + 10.0f * traits.z) - frame->seconds * 0.25f, width.x * 9.0f, 0.0f, 0.7f);
    colour = lerp(colour, second * (0.35f + 0.65f * rings), band(from_emblem, width.x, -1.0f, 0.2f + 0.12f * traits.w));
    const float2 letter = float2(0.14f, 0.19f);
    const float count = floor((aspect.x - 0.15f) / letter.x);
    colour = lerp(colour, float3(1.0f),
                  lettering((place - float2(0.08f, 0.16f)) / letter, width / letter, min(count, 8.0f), advert));
    colour += 0.6f * lettering((place - float2(0.09f, 0.06f)) / (letter * 0.3f), width / (letter * 0.3f), count * 2.5f,
                               advert + 1u);

    surface.albedo = colour * 0.2f;
    surface.emission = colour * lerp(0.5f, 2.4f, frame->daylight.night);
}

}  // namespace sprawl::render
