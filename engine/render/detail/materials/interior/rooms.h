// Homes and offices, as seen through their windows.
#pragma once

#include <sprawl/render/detail/materials/interior/room_ray.h>

namespace sprawl::render {

/// About what a lit room gives on average, for lamps of 1.
constexpr float kMeanRoom = 0.28f;

struct RoomView {
    float3 by_lamps;  ///< For lamps of 1.
    float3 by_day;    ///< For daylight of 1 at the window.
};

/// Rows of desks with screens on them, cupboards and pillars, which repeat along the room.
inline void furnish_office(RoomRay& ray, uint room) {
    constexpr float kPitch = 2.4f;
    const float pillar = floor((ray.start.x + ray.way.x * 2.0f) / 6.0f) * 6.0f + 2.7f;
    ray.meet_box(float3(pillar, 0.0f, 1.8f), float3(pillar + 0.6f, 9.0f, 2.4f), 1u);
    for (uint row = 0; row < 2u; ++row) {
        const float front = 0.6f + 2.3f * float(row);
        const float number = floor((ray.start.x + ray.way.x * (front + 0.4f)) / kPitch);
        const float4 desk = four_units(scramble(room + row, uint(number + 64.0f)));
        const float left = number * kPitch + 0.2f + 0.4f * desk.x;
        const bool is_cupboard = desk.y < 0.25f;
        ray.meet_box(float3(left, is_cupboard ? 0.0f : 0.62f, front),
                     float3(left + 1.5f, is_cupboard ? 1.2f + 3.0f * desk.y : 0.76f, front + 0.8f), 1u);
        ray.meet_box(float3(left + 0.8f * desk.z, 0.84f, front + 0.35f),
                     float3(left + 0.8f * desk.z + 0.6f, 1.24f, front + 0.42f), 2u);
    }
}

/// A wardrobe against one side, a sofa or bed, and a table near the window.
inline void furnish_home(RoomRay& ray, float4 traits) {
    const float side = traits.y < 0.5f ? 0.0f : ray.size.x - 0.55f;
    const float sofa = traits.z * (ray.size.x - 1.8f);
    const float table = traits.w * (ray.size.x - 0.9f);
    ray.meet_box(float3(side, 0.0f, 0.6f + traits.w), float3(side + 0.55f, 1.3f + 0.8f * traits.z, 1.9f + traits.w),
                 3u);
    ray.meet_box(float3(sofa, 0.0f, ray.size.z - 1.3f), float3(sofa + 1.8f, 0.8f, ray.size.z), 4u);
    ray.meet_box(float3(table, 0.0f, 0.7f), float3(table + 0.9f, 0.75f + 0.4f * traits.y, 1.3f), 5u);
}

inline float3 room_albedo(const RoomRay& ray, uint room, bool is_office) {
    const float4 taste = four_units(scramble(room, ray.thing + 20u));
    if (ray.thing == 1u)
        return dye(0.09f, 0.6f * taste.y, 0.4f + 0.5f * taste.z) * (ray.normal.y > 0.0f ? 1.0f : 0.45f);
    if (ray.thing == 2u) return float3(0.03f);
    if (ray.thing != 0u) return dye(ray.thing == 4u ? taste.x : 0.08f, 0.6f * taste.y, 0.3f + 0.5f * taste.z);
    if (ray.normal.y < 0.0f) return float3(0.7f);
    if (ray.normal.y > 0.0f)
        return is_office ? dye(0.6f, 0.3f * taste.y, 0.45f) : dye(0.09f, 0.6f, 0.4f + 0.3f * taste.w);
    const float2 place = ray.place();
    const float blur = ray.blur();
    const float3 paint = dye(taste.x, (is_office ? 0.35f : 0.5f) * taste.y * taste.y,
                             is_office ? 0.45f + 0.4f * taste.z : 0.7f + 0.25f * taste.z);
    const float door = stripes(place.x / 4.5f + taste.w, blur / 4.5f, 0.0f, 0.2f) * band(place.y, blur, 0.0f, 2.1f);
    return lerp(hang_pictures(paint, place, blur, is_office ? 6.0f : 1.7f, room), paint * float3(0.25f, 0.2f, 0.16f),
                door);
}

/// `start` is in metres from the room's lower left corner, and `front` is the size of its outer wall.
inline RoomView look_into_room(const WallFrame& wall, float2 start, float2 front, uint room, bool is_office) {
    const float4 traits = four_units(scramble(room, 7u));
    RoomRay ray = enter_room(wall, start, float3(front, is_office ? 5.5f + 4.0f * traits.x : 3.2f + 2.0f * traits.x));
    if (is_office) {
        furnish_office(ray, room);
    } else {
        furnish_home(ray, traits);
    }
    const float3 albedo = room_albedo(ray, room, is_office) * ray.openness();
    const float2 place = ray.place();
    const float blur = ray.blur();
    float3 lit;
    if (is_office) {
        // Panels in the ceiling light what faces up, and leave scallops on the walls.
        const float scallop = 0.25f + 0.17f * min(place.y, 2.4f) +
                              0.25f * cos(place.x * 2.6f) * saturate(place.y - 1.0f) * saturate(1.0f - blur);
        lit = albedo * (ray.normal.y > 0.0f ? 1.3f : (ray.normal.y < 0.0f ? 0.5f : scallop)) *
              (1.1f - 0.09f * ray.depth) * (1.1f + 0.5f * cos(ray.end().x * 0.7f + 6.0f * traits.w));
        const float panel = stripes(place.x / 2.4f, blur / 2.4f, 0.25f, traits.y < 0.5f ? 0.75f : 0.5f) *
                            stripes(place.y / 1.8f, blur, 0.4f, traits.y < 0.5f ? 0.5f : 0.7f);
        if (ray.normal.y < 0.0f && ray.thing == 0u) lit += 6.0f * panel;
        if (ray.thing == 2u && ray.normal.z != 0.0f && traits.z < 0.5f) lit += float3(0.25f, 0.5f, 0.9f);
    } else {
        const bool hangs = traits.x < 0.55f;
        const float3 bulb =
            float3(front.x * (0.2f + 0.6f * traits.z), hangs ? front.y - 0.6f : 1.5f, 1.2f + 1.2f * traits.y);
        const float3 past = ray.pass_axis(float2(bulb.x, bulb.z));
        const float radius = 0.19f - 0.35f * clamp(past.y - bulb.y, -0.2f, 0.2f);
        const float shade =
            box(float2(past.x, past.y - bulb.y), float2(ray.pixel), float2(-radius, -0.14f), float2(radius, 0.14f));
        lit = lerp(albedo * ray.light_from(bulb), float3(3.5f), shade);
    }
    return {lit, albedo / (1.0f + 0.5f * ray.depth)};
}

}  // namespace sprawl::render
