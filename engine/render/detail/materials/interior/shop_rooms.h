// Shops, cafés, boutiques and lobbies, as seen from the pavement.
#pragma once

#include <sprawl/render/detail/materials/interior/room_ray.h>

namespace sprawl::render {

enum class Trade : uint { eatery, store, boutique, lobby };

/// How goods are set out.
struct Stock {
    float row_height;
    float item_width;
    float vividness;
    bool has_necks;
};

/// Shelves of goods, each line several abreast, that darken under the shelf above. `place` and `blur` are in metres.
inline float3 shelved_goods(const Stock& stock, float2 place, float blur, uint seed) {
    const float rows = place.y / stock.row_height;
    // Clothes hang from the top of their row.
    const bool hangs = stock.row_height > 0.8f;
    const float up = hangs ? 1.0f - frac(rows) : frac(rows);
    const float up_blur = blur / stock.row_height;
    const float lines = place.x / (3.0f * stock.item_width) + floor(rows) * 0.37f;
    const uint line = scramble(seed, int2(floor(float2(lines, rows))));
    const float4 traits = four_units(line);
    const float abreast = float(2u + line % 3u);
    const float items = frac(lines) * abreast;
    const float top = traits.w < 0.08f ? 0.0f : 0.4f + 0.48f * traits.y;
    const float gap = 0.07f + 0.4f * (hangs ? saturate(1.3f - 7.0f * up)
                                            : (stock.has_necks ? 0.75f * saturate(8.0f * (up - 0.6f * top)) : 0.0f));
    const float item =
        stripes(items, blur * abreast / (3.0f * stock.item_width), gap, 1.0f - gap) * band(up, up_blur, 0.0f, top);
    // Most packets are in the shop's two colours, or are plain card.
    const float4 house = four_units(scramble(seed, 8u));
    const float hue =
        traits.x < 0.4f ? 0.02f + 0.3f * traits.x : (traits.x < 0.7f ? house.x : house.y) + 0.15f * traits.y;
    const float3 body =
        dye(hue, stock.vividness * saturate(2.2f * traits.w - 0.5f), (hangs ? 0.05f : 0.25f) + 0.7f * traits.z);
    const float label = hangs ? 0.0f : band(up, up_blur, 0.35f * top, 0.6f * top);
    const float roundness = 1.0f - 0.5f * abs(frac(items) - 0.35f) * saturate(2.0f - 4.0f * blur / stock.item_width);
    const float3 goods =
        lerp(float3(0.1f - 0.085f * up), lerp(body, float3(0.7f), 0.7f * traits.y * label) * roundness, item);
    const float3 mean = float3(0.2f, 0.16f, 0.12f);
    return lerp(lerp(goods, mean, saturate(0.4f * blur / stock.item_width - 0.3f)), float3(0.6f),
                stripes(rows, up_blur, 0.0f, 0.035f / stock.row_height));
}

constexpr uint kShelves = 1;
constexpr uint kCounter = 2;
constexpr uint kDisplay = 3;

inline void furnish_shop(RoomRay& ray, Trade trade, float4 traits) {
    const float3 size = ray.size;
    const float middle = size.x * (0.3f + 0.2f * traits.y);
    const float counter = traits.z < 0.5f ? 0.9f : size.x - 1.6f;
    ray.meet_box(float3(counter, 0.0f, 2.2f), float3(counter + 0.7f, 1.05f, size.z - 1.0f), kCounter);
    if (trade == Trade::lobby) {
        ray.meet_box(float3(middle + 1.2f, 0.0f, 1.2f), float3(middle + 1.7f, 9.0f, 1.7f), kCounter);
        return;
    }
    ray.meet_box(float3(0.3f, 0.9f, size.z - 0.3f), float3(size.x - 1.3f, 2.3f, size.z), kShelves);
    // Tables in a café, and elsewhere low stands of goods, repeat along the window.
    const float stand = floor((ray.start.x + ray.way.x * 0.6f) / 1.7f) * 1.7f + 0.3f;
    const bool is_eatery = trade == Trade::eatery;
    ray.meet_box(float3(stand, is_eatery ? 0.72f : 0.0f, 0.3f),
                 float3(stand + 1.0f, is_eatery ? 0.77f : 0.6f + 0.5f * traits.w, 0.9f),
                 trade == Trade::store ? kShelves : kDisplay);
    if (is_eatery) {
        // A table's leg, a chair's back, and a bench down one side.
        ray.meet_box(float3(stand + 0.46f, 0.0f, 0.56f), float3(stand + 0.54f, 0.72f, 0.64f), kDisplay);
        ray.meet_box(float3(stand + 1.15f, 0.42f, 0.4f), float3(stand + 1.2f, 1.0f, 0.8f), kCounter);
        ray.meet_box(float3(size.x - counter - 1.3f, 0.0f, 1.3f), float3(size.x - counter + 0.6f, 1.15f, 1.5f),
                     kCounter);
        return;
    }
    const float height = trade == Trade::store ? 2.3f : 1.9f;
    ray.meet_box(float3(-1.0f, 0.0f, 0.5f + traits.x), float3(0.4f, height, size.z - 0.8f), kShelves);
    ray.meet_box(float3(size.x - 0.4f, 0.0f, 1.3f - traits.x), float3(size.x + 1.0f, height, size.z - 1.5f), kShelves);
    ray.meet_box(float3(middle, 0.0f, 1.9f), float3(middle + 0.9f, 1.45f, size.z - 1.6f), kShelves);
}

inline float3 shop_albedo(const RoomRay& ray, Trade trade, uint shop) {
    const float4 taste = four_units(scramble(shop, 21u));
    const float2 place = ray.place();
    const float blur = ray.blur();
    const float3 livery = dye(taste.x, 0.65f, 0.2f + 0.35f * taste.y);
    const float3 wood = dye(0.09f, 0.75f, 0.3f + 0.3f * taste.z);
    if (ray.thing == kShelves && ray.normal.y == 0.0f) {
        Stock stock{0.36f, 0.11f, 0.9f, false};
        if (trade == Trade::eatery) stock = {0.46f, 0.11f, 0.8f, true};
        if (trade == Trade::boutique)
            stock = {taste.w < 0.5f ? 0.95f : 0.5f, taste.w < 0.5f ? 0.1f : 0.2f, 0.6f, false};
        const float upright = stripes(place.x / 1.2f, blur / 1.2f, 0.0f, 0.04f);
        return lerp(shelved_goods(stock, place, blur, shop) * 1.3f, wood, upright);
    }
    if (ray.thing != 0u) {
        const float boards = 1.0f - 0.6f * stripes(place.x * 5.0f, blur * 5.0f, 0.0f, 0.15f);
        return ray.normal.y > 0.0f ? lerp(wood, float3(0.6f), taste.w)
                                   : (ray.thing == kCounter ? livery : wood) * boards;
    }
    if (ray.normal.y < 0.0f) return float3(taste.z < 0.5f ? 0.06f : 0.4f);
    const Blocks tiles =
        lay_blocks(place, ray.normal.y > 0.0f ? float2(0.5f) : float2(0.3f, 0.12f), 0.5f, 0.015f, blur);
    const float3 tiling =
        (1.0f + 0.4f * tiles.traits.x) * (1.0f - 0.6f * tiles.joint) * lerp(wood, float3(0.45f), taste.w);
    if (ray.normal.y > 0.0f) return tiling;
    if (trade == Trade::lobby) {
        // Slabs of stone, and the steel doors of lifts.
        const Blocks slabs = lay_blocks(place, float2(0.9f, 1.2f), 0.0f, 0.015f, blur);
        const float veins = filtered_noise(float2(place.x + place.y, 3.0f * place.y), 2.0f, blur).x;
        const float lift = stripes(place.x / 2.7f, blur / 2.7f, 0.35f, 0.75f) * band(place.y, blur, 0.0f, 2.2f);
        return lerp(lerp(wood, float3(0.4f), taste.y) * (1.0f + 0.3f * slabs.traits.x + 0.5f * veins) *
                        (1.0f - 0.7f * slabs.joint),
                    float3(0.1f + 0.07f * sin(place.x * 7.0f)), lift);
    }
    const float3 paint = lerp(taste.y < 0.5f ? tiling : dye(taste.z, 0.3f, 0.45f + 0.35f * taste.w), livery,
                              band(place.y, blur, 2.4f, 2.75f) + band(place.y, blur, 0.0f, 1.0f));
    return hang_pictures(paint, place, blur, 0.95f, shop);
}

/// The light from a shop whose lamps are 1. `start` is in metres from the lower left corner of `front`.
inline float3 look_into_shop(const WallFrame& wall, float2 start, float2 front, Trade trade, uint shop) {
    // The room is wider than its window, as it is behind piers.
    constexpr float kBehindPier = 0.6f;
    const float4 traits = four_units(scramble(shop, 7u));
    RoomRay ray = enter_room(wall, start + float2(kBehindPier, 0.0f),
                             float3(front.x + 2.0f * kBehindPier, front.y, 5.5f + 3.0f * traits.x));
    furnish_shop(ray, trade, traits);
    const float3 end = ray.end();
    const float blur = ray.blur();

    // Lamps hang in a grid, and the nearest does most of the lighting. A wall may lie on a line of that grid.
    constexpr float kPitch = 2.0f;
    const float2 nearest = (floor((float2(end.xz) + float2(ray.normal.xz) * 0.01f) / kPitch) + 0.5f) * kPitch;
    const bool is_store = trade == Trade::store;
    const float pool = ray.light_from(float3(nearest.x, front.y - (is_store ? 0.3f : 0.8f), nearest.y));
    float3 light = shop_albedo(ray, trade, shop) * ray.openness() *
                   ((is_store ? 0.25f + 0.65f * pool : 0.03f + 0.6f * pool * pool) * (1.2f - 0.09f * end.z));
    if (ray.thing == 0u && ray.normal.y < 0.0f) {
        const float2 lamp = is_store ? float2(0.07f, 0.65f) : float2(0.08f);
        light += 7.0f * box(float2(end.x, end.z) - nearest, float2(blur), -lamp, lamp);
    } else if (ray.thing == 0u && ray.normal.y == 0.0f && traits.w < 0.5f) {
        light += 2.5f * band(end.y, blur, 2.76f, 2.8f) + 0.35f * saturate(1.0f - 3.0f * abs(end.y - 2.78f));
    }

    for (uint index = 0; index < 3u && trade == Trade::eatery; ++index) {
        const float across = ray.size.x * (0.8f - 0.3f * float(index));
        const float3 past = ray.pass_axis(float2(across, 0.7f));
        const float from_globe = length(float2(past.x, past.y - 2.15f));
        light *= 1.0f - band(past.x, ray.pixel, -0.008f, 0.008f) * step(2.15f, past.y);
        light += 5.0f * band(from_globe, ray.pixel, -0.11f, 0.11f) + 0.012f / (from_globe * from_globe + 0.02f);
    }
    return light;
}

}  // namespace sprawl::render
