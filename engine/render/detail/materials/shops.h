// Shop fronts.
#pragma once

#include <sprawl/render/detail/materials/facades.h>
#include <sprawl/render/detail/materials/interior/shop_rooms.h>

namespace sprawl::render {

struct Shop {
    uint seed;
    Trade trade;
    float3 frame_colour;
    float3 accent;
    bool is_gaudy;
};

inline Shop shop_at(Ptr<const format::Material> material, const SurfacePoint& point) {
    const uint seed = scramble(point.seed, uint(int(floor(point.uv.x))) + 900u);
    const float4 traits = four_units(scramble(seed, 2u));
    return {.seed = seed,
            .trade = Trade(scramble(seed, 4u) % 5u % 4u),
            .frame_colour = traits.z > 0.8f ? float3(0.3f) : dye(traits.x, 0.9f * sqrt(traits.y), 0.35f * traits.z),
            .accent = accent_of(material, seed >> 3),
            .is_gaudy = traits.w < 0.75f * material->character.neon};
}

/// A painted board, which the city hides behind a sign. From where signs are not drawn, its glow stands for them.
inline Surface shop_fascia(FramePtr frame, const SurfacePoint& point, const Shop& shop) {
    Surface board = painted(shop.frame_colour, point.face_normal);
    board.emission = (shop.is_gaudy ? shop.accent : float3(0.4f, 0.33f, 0.24f)) *
                     (frame->daylight.night * saturate(point.footprint - 0.3f));
    return board;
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

/// The lamps of a shop, as bright as the hour makes them. A few have closed and left one on.
inline float3 shop_lamps(FramePtr frame, const Shop& shop, float height) {
    const float4 traits = four_units(scramble(shop.seed, 5u));
    float3 lamps = lamp_colour(shop.trade == Trade::store ? 0.35f + 0.6f * traits.x : 0.55f * traits.x);
    if (shop.is_gaudy && traits.y < 0.4f) lamps = lerp(lamps, shop.accent * 1.8f, saturate(0.3f + 0.2f * height));
    return lamps * (lerp(0.045f, 0.85f, frame->daylight.night) *
                    (traits.z < 0.15f ? 0.15f : 0.5f + 1.3f * traits.w * traits.w));
}

/// A pane from `left` to `right` in its frame, with the shop behind it. `metres` is on the glass, from the bay's
/// corner.
inline Surface shop_pane(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, const Shop& shop,
                         float2 metres, float left, float right, bool is_door) {
    const float2 blur = point.uv_width() * wall.cell_size;
    const float2 front = float2(1.0f, 0.74f) * wall.cell_size;
    const uint own = scramble(shop.seed, uint(left * 4.0f + 40.0f));
    const float4 spot = four_units(own) - 0.5f;
    const float4 bill = window_bill(metres - float2(lerp(left, right, 0.5f + 0.4f * spot.x), 1.5f + 0.5f * spot.y),
                                    blur, scramble(own));
    const float stuck = spot.z < -0.1f && shop.trade != Trade::lobby ? bill.w : 0.0f;
    const float3 room = look_into_shop(wall, metres, front, shop.trade, shop.seed);
    Surface surface =
        glass(float3(0.1f), float3(bill.xyz) * (0.6f * stuck), point.face_normal + wall.right * (0.015f * spot.w),
              shop_lamps(frame, shop, metres.y) * lerp(room, float3(bill.xyz) * 0.25f, stuck));

    const float stile = is_door ? 0.13f : 0.035f;
    const float handle = is_door ? box(metres, blur, float2(left, 1.0f), float2(right, 1.06f)) : 0.0f;
    const float riser = is_door ? 0.3f : 0.2f + 0.5f * to_unit(shop.seed);
    const float clear = band(metres.x, blur.x, left + stile, right - stile) *
                        (band(metres.y, blur.y, riser, 2.3f - stile) + band(metres.y, blur.y, 2.38f, front.y - 0.14f));
    cover(surface, painted(shop.frame_colour, point.face_normal), 1.0f - clear * (1.0f - handle));
    return surface;
}

/// Display panes, and beside them a door at the back of a porch.
inline Surface shop_window(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, const Shop& shop) {
    constexpr float kRecess = 0.14f;
    constexpr float kPorchWidth = 1.3f;
    const float4 traits = four_units(shop.seed);
    float2 metres = (frac(point.uv) + wall.slope * kRecess) * wall.cell_size;
    // One shop in ten is shut, and as many have their shutter part of the way down.
    if (metres.y > (traits.x - 0.1f) * 14.0f + 1.9f * step(0.1f, traits.x))
        return shop_shutter(point, wall, metres, traits.y);

    const float last = wall.cell_size.x - 0.3f;
    const float porch = lerp(0.3f, last - kPorchWidth, 0.5f * floor(traits.y * 2.99f));
    const bool is_door = metres.x > porch && metres.x < porch + kPorchWidth;
    float left = is_door ? porch : (metres.x <= porch ? 0.3f : porch + kPorchWidth);
    float right = is_door ? porch + kPorchWidth : (metres.x <= porch ? porch : last);
    if (is_door) {
        const RoomRay ray = enter_room(wall, metres - float2(porch, 0.0f),
                                       float3(kPorchWidth, 0.72f * wall.cell_size.y, 0.3f + 0.7f * traits.z));
        if (ray.normal.z == 0.0f) {
            const float panel = stripes(ray.place().y, ray.blur(), 0.08f, 0.92f) *
                                band(ray.place().x, ray.blur(), 0.08f, ray.size.z - 0.08f);
            Surface side =
                painted(ray.normal.y != 0.0f ? float3(0.2f) : shop.frame_colour * (1.0f + 0.8f * panel) + 0.03f,
                        wall.right * ray.normal.x + wall.up * ray.normal.y);
            side.occlusion = 0.5f;
            side.emission = side.albedo * shop_lamps(frame, shop, 0.0f) *
                            (0.25f * ray.light_from(ray.size * float3(0.5f, 0.95f, 0.5f)));
            return side;
        }
        metres = float2(ray.end().xy) + float2(porch, 0.0f);
    } else if (right - left > 1.6f + 1.5f * traits.w) {
        const float middle = 0.5f * (left + right);
        left = metres.x < middle ? left : middle;
        right = metres.x < middle ? middle : right;
    }
    return shop_pane(frame, point, wall, shop, metres, left, right, is_door);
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
    if (openings.y > 0.0f) cover(surface, shop_fascia(frame, point, shop), openings.y);
}

}  // namespace sprawl::render
