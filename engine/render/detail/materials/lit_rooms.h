// Which of a building's rooms are lit, and what many of them come to in one pixel.
#pragma once

#include <sprawl/render/detail/materials/interior/room_ray.h>

namespace sprawl::render {

/// How one building is used.
struct Tenancy {
    Ptr<const format::Material> material;
    uint seed;
    bool is_office;
    float lit_share;
    float coldness;
    uint bays_a_room;
    uint floors_a_plant;  ///< A tower gives one floor in so many to its machines.

    bool is_plant(int floor_number) const { return floor_number > 0 && uint(floor_number) % floors_a_plant == 0u; }
    /// Rooms start at another bay on each floor.
    uint shifted_bay(int2 cell) const { return uint(cell.x) + 4096u + (scramble(seed, uint(cell.y) + 100u) & 7u); }
    uint room_of(int2 cell) const { return scramble(seed, int2(int(shifted_bay(cell) / bays_a_room), cell.y)); }
    float3 mean_light() const { return lamp_colour(saturate(coldness)) * (0.6f * lit_share); }
};

inline Tenancy tenancy_of(Ptr<const format::Material> material, uint seed) {
    const float4 use = four_units(scramble(seed, 2u));
    const bool is_office = material->finish == format::Finish::metal ||
                           use.w < (material->finish == format::Finish::concrete ? 0.55f : 0.2f);
    return {.material = material,
            .seed = seed,
            .is_office = is_office,
            .lit_share = material->windows.lit * (0.65f + 0.7f * use.x * use.x),
            .coldness = (is_office ? 0.25f + 0.7f * use.y : 0.05f + 0.3f * use.y) + 0.5f - material->character.warmth,
            .bays_a_room = is_office ? 5u + uint(use.z * 9.0f) : 1u + uint(use.z * 1.7f),
            .floors_a_plant = is_office ? 9u + scramble(seed, 7u) % 9u : 1000u};
}

inline float3 accent_of(Ptr<const format::Material> material, uint bits) {
    return material->character.accents[bits % format::kAccentCount];
}

/// The lamps of the room behind a cell. A firm takes a few floors, lights them alike and works the same hours, while
/// each home has its own lamps.
inline float3 room_light(const Tenancy& tenancy, int2 cell) {
    if (tenancy.is_plant(cell.y)) return float3(0.0f);
    const uint room = tenancy.room_of(cell);
    const float4 own = four_units(room);
    const uint firm = scramble(tenancy.seed + 3u, int2(tenancy.is_office ? 0 : cell.x >> 2, (cell.y + 4096) / 3));
    const float4 shared = four_units(firm);
    const float storey = to_unit(scramble(tenancy.seed, uint(cell.y) + 100u));
    const float busy = tenancy.is_office ? 0.3f + 2.8f * shared.x * storey : 0.3f + 1.4f * shared.x;
    const float4 lamps = lerp(own, shared, tenancy.is_office ? 0.7f : 0.0f);
    const float3 white = lamp_colour(saturate(tenancy.coldness + (lamps.y * lamps.y - 0.33f) * 0.8f));
    // Many a dark room gets a little from a corridor or a screen.
    if (own.x >= tenancy.lit_share * busy) return white * (0.12f * tenancy.lit_share * own.z * own.z * own.z);
    const float3 colour = own.w < 0.04f * tenancy.material->character.neon
                              ? lerp(white, accent_of(tenancy.material, firm >> 5), 0.7f) * 0.5f
                              : white;
    return colour * (0.14f + 1.55f * lamps.z * lamps.z);
}

/// The mean of the lamps over a pixel that is at most one cell wide, weighted by the windows from `low` to `high`.
/// `speckle` is how far blinds and furniture make one room's windows differ.
inline float3 light_over_cells(const Tenancy& tenancy, float2 place, float2 width, float2 low, float2 high,
                               float speckle) {
    const float2 first = floor(place - 0.5f * width);
    float4 sum = float4(0.0f);
    for (int corner = 0; corner < 4; ++corner) {
        const float2 cell = first + float2(int2(corner & 1, corner >> 1));
        const float share = box(place - cell, width, low, high);
        if (share == 0.0f) continue;
        const float clear = to_unit(scramble(tenancy.seed + 11u, int2(cell)));
        sum += float4(room_light(tenancy, int2(cell)) * lerp(1.0f, 3.0f * clear * clear, speckle), 1.0f) * share;
    }
    return float3(sum.xyz) / max(sum.w, 1e-6f);
}

/// The lamps behind the windows in a pixel. Where windows are smaller than pixels, blocks of them are lit as one room
/// is, with less contrast: a far tower glitters, but its pattern is fixed to it and filtered exactly, so holds still.
inline float3 filtered_room_light(const Tenancy& tenancy, float2 uv, float2 width, float2 low, float2 high) {
    constexpr float kContrastALevel = 0.72f;
    const float level = max(log2(max(width.y, 0.4f * width.x)) + 0.15f, 0.0f);
    float3 light = float3(0.0f);
    for (float own = floor(level); own < level + 1.0f; own += 1.0f) {
        const float2 scaled = width * exp2(-own);
        const float3 lamps =
            light_over_cells(tenancy, uv * exp2(-own), min(scaled, 1.0f), own == 0.0f ? low : float2(0.0f),
                             own == 0.0f ? high : float2(1.0f), 0.8f * smoothstep(0.12f, 0.3f, min_lane(width)));
        light += lerp(tenancy.mean_light(), lamps, pow(kContrastALevel, own)) * (1.0f - abs(level - own));
    }
    return light;
}

}  // namespace sprawl::render
