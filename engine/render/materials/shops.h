// Shop fronts.
#pragma once

#include <sprawl/render/materials/facades.h>
#include <sprawl/render/materials/interior/shop_rooms.h>
#include <sprawl/render/materials/library/slots.h>

namespace sprawl::render {

struct Shop {
    uint seed;
    uint name;
    float3 livery;  ///< The paint of its fascia and frames.
    float3 accent;
    bool is_gaudy;
};

inline Shop shop_at(Ptr<const format::Material> material, const SurfacePoint& point) {
    const uint seed = scramble(point.seed, uint(int(floor(point.uv.x))) + 900u);
    const float4 traits = four_units(scramble(seed, 2u));
    return {
        .seed = seed,
        .name = (scramble(point.seed) % kShopNames + uint(abs(point.uv.x)) * 17u) % kShopNames,  // Neighbours differ.
        .livery = dye(traits.x, 0.9f * sqrt(traits.y), 0.35f * traits.z),
        .accent = accent_of(material, seed >> 3),
        .is_gaudy = traits.w < 0.75f * material->character.neon};
}

/// A name in one of several cuts, on a painted board or a light box.
inline Surface shop_sign(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, const Shop& shop) {
    const float4 traits = four_units(scramble(shop.seed, 1u));
    const float4 cut = four_units(scramble(shop.seed, 3u));
    const float2 metres = (frac(point.uv) - float2(0.5f, 0.8425f)) * wall.cell_size;
    const float2 blur = point.uv_width() * wall.cell_size;
    const float2 half_size = float2(0.5f * wall.cell_size.x - 0.3f, 0.095f * wall.cell_size.y);
    const float2 letter = max(float2((half_size.x - 0.15f) * 4.0f / float(kLongestName) * (0.65f + 0.35f * cut.x),
                                     half_size.y * (1.2f + 0.6f * cut.y)),
                              0.01f);
    const float2 in_line = metres - float2(cut.w < 0.3f ? 0.22f * metres.y : 0.0f, 0.0f);
    float ink = ink_of(frame, shop.name, in_line / letter, blur / letter);
    const float inside = box(metres, blur, 0.05f - half_size, half_size - 0.05f);
    if (cut.y < 0.35f) ink += 0.6f * (inside - box(metres, blur, 0.07f - half_size, half_size - 0.07f));

    const bool is_light_box = traits.y < 0.22f;
    const float3 pale = lerp(float3(0.75f, 0.72f, 0.65f), float3(0.75f, 0.52f, 0.16f), step(0.65f, traits.w));
    const float3 bright = shop.is_gaudy ? lerp(shop.accent, float3(1.0f), 0.25f * traits.w) * 0.8f : pale;
    const float3 board = is_light_box ? bright * 0.6f : shop.livery;
    const float dirt =
        1.0f + 0.3f * filtered_noise(point.uv * wall.cell_size * float2(1.0f, 0.2f), 4.0f, point.footprint).x;
    Surface sign_board = painted(
        lerp(board, is_light_box ? shop.livery * 0.5f : bright, saturate(ink)) * (dirt * (0.3f + 0.7f * inside)),
        point.face_normal);
    // Tubes show through a light box, and lit letters spill on their board.
    const float2 off_middle = metres / half_size;
    const float middle = saturate(1.0f - 0.6f * dot(off_middle, off_middle));
    const float3 glow = is_light_box
                            ? sign_board.albedo * (0.5f + 1.3f * middle)
                            : bright * (saturate(ink) * (shop.is_gaudy ? 3.5f : 1.6f) + 0.05f * middle * middle);
    sign_board.emission = glow * frame->daylight.night;
    return sign_board;
}

/// A roller shutter, dirtiest at its foot.
inline Surface shop_shutter(const SurfacePoint& point, const WallFrame& wall, float2 metres, float shade) {
    const float slats = metres.y * 11.0f;
    const float blur = point.uv_width().y * wall.cell_size.y * 11.0f;
    const float4 stains = filtered_noise(point.uv * wall.cell_size * float2(1.0f, 0.15f), 4.0f, point.footprint);
    const float clean =
        (1.0f - 0.55f * stripes(slats, blur, 0.0f, 0.2f)) * (1.0f + 0.4f * stains.x) * saturate(0.5f + 0.6f * metres.y);
    Surface shutter =
        painted(float3(0.2f, 0.21f, 0.22f) * (0.5f + shade) * clean,
                normalize(point.face_normal + wall.up * ((frac(slats) - 0.5f) * saturate(1.0f - 2.0f * blur))));
    shutter.metallic = 0.4f;
    return shutter;
}

/// What is stuck on a pane: a bill with a picture and some lines of print. `place` is in metres from its middle.
inline float4 window_bill(float2 place, float2 blur, uint seed) {
    const float4 traits = four_units(seed);
    const float2 half_size = float2(0.15f, 0.21f) * (1.0f + traits.x);
    const float2 unit = place / half_size;
    const float2 width = blur / half_size;
    const float print = box(unit, width, float2(-0.8f, -0.85f), float2(0.8f, -0.2f)) *
                        stripes(unit.y * 5.0f, width.y * 5.0f, 0.0f, 0.45f);
    const float disc = band(length((unit - float2(0.0f, 0.4f)) * float2(1.0f, 1.4f)), width.x, -1.0f, 0.65f);
    return float4(lerp(dye(traits.y, traits.z, 0.9f), dye(traits.y + 0.4f, 1.0f, 0.7f), disc) * (1.0f - 0.85f * print),
                  box(unit, width, float2(-1.0f), float2(1.0f)));
}

inline Surface shop_window(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, const Shop& shop) {
    constexpr float kRecess = 0.14f;
    const float4 traits = four_units(shop.seed);
    const float2 metres = (frac(point.uv) + wall.slope * kRecess) * wall.cell_size;
    const float2 blur = point.uv_width() * wall.cell_size;
    const float2 front = float2(1.0f, 0.74f) * wall.cell_size;
    // One shop in ten is shut, and as many have their shutter part of the way down.
    if (metres.y > (traits.x - 0.1f) * 14.0f + 1.9f * step(0.1f, traits.x))
        return shop_shutter(point, wall, metres, traits.y);

    const Trade trade = Trade(scramble(shop.seed, 4u) % 5u / 2u);
    float3 lamps = lamp_colour(trade == Trade::eatery ? 0.35f * traits.y : 0.3f + 0.65f * traits.y);
    if (shop.is_gaudy && traits.z < 0.4f) lamps = lerp(lamps, shop.accent * 1.8f, 0.3f + 0.2f * metres.y);
    lamps *= lerp(0.09f, 0.55f + 1.0f * traits.w * traits.w, frame->daylight.night);
    const float3 room = look_into_shop(wall, metres, front, trade, shop.seed);

    const float panes = max(round(front.x / (1.3f + traits.z)), 2.0f);
    const float pane = front.x / panes;
    const float number = floor(metres.x / pane);
    const float in_pane = metres.x - (number + 0.5f) * pane;
    const uint own = scramble(shop.seed, uint(number + 40.0f));
    const float4 spot = four_units(own) - 0.5f;
    const float4 bill =
        window_bill(float2(in_pane - 0.4f * pane * spot.x, metres.y - 1.5f - 0.5f * spot.y), blur, scramble(own));
    const float stuck = spot.z < -0.1f ? bill.w : 0.0f;
    Surface surface =
        glass(float3(0.1f), float3(bill.xyz) * (0.6f * stuck), point.face_normal + wall.right * (0.015f * spot.w),
              lamps * lerp(room, float3(bill.xyz) * 0.25f, stuck));

    const bool is_door = number == floor(traits.y * 0.999f * panes);
    const float half_clear = 0.5f * pane - (is_door ? 0.1f : 0.03f);
    const float handle = is_door ? box(float2(in_pane, metres.y), blur, float2(half_clear - 0.14f, 0.85f),
                                       float2(half_clear - 0.1f, 1.45f))
                                 : 0.0f;
    const float clear = band(in_pane, blur.x, -half_clear, half_clear) *
                        band(metres.x, blur.x, 0.34f, front.x - 0.34f) *
                        (band(metres.y, blur.y, is_door ? 0.25f : 0.2f + 0.4f * traits.w, 2.4f) +
                         band(metres.y, blur.y, 2.48f, front.y - 0.14f));
    cover(surface, painted(traits.z > 0.75f ? float3(0.3f) : shop.livery * 0.7f, point.face_normal),
          1.0f - clear * (1.0f - handle));
    return surface;
}

/// The shares of the pixel that lie in a shop's window and in its fascia.
inline float2 shop_openings(const SurfacePoint& point) {
    const float2 width = point.uv_width();
    const float pier = min(0.3f / max(length(point.u_step), 0.01f), 0.2f);
    return float2(band(point.uv.y, width.y, 0.0f, 0.72f), band(point.uv.y, width.y, 0.745f, 0.935f)) *
           stripes(point.uv.x, width.x, pier, 1.0f - pier);
}

inline void paint_shop_front(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                             Surface& surface) {
    const WallFrame wall = wall_frame_at(point);
    const Shop shop = shop_at(material, point);
    const float2 openings = shop_openings(point);
    surface.albedo *= 0.7f;
    if (openings.x > 0.0f) cover(surface, shop_window(frame, point, wall, shop), openings.x);
    if (openings.y > 0.0f) cover(surface, shop_sign(frame, point, wall, shop), openings.y);
}

}  // namespace sprawl::render
