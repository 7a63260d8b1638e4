// One window from near: its reveal, frame, glass, blinds and room.
#pragma once

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/materials/interior/rooms.h>
#include <sprawl/render/detail/materials/lit_rooms.h>

namespace sprawl::render {

/// What all the windows of one building share.
struct Glazing {
    bool is_curtain_wall;
    float3 tint;
    float3 frame_colour;
    float recess;   ///< Metres behind the wall's face.
    float pane;     ///< The widest that a pane is, in metres.
    float transom;  ///< The height of the cross bar, as a share of the window's.
};

inline Glazing glazing_of(Ptr<const format::Material> material, const Tenancy& tenancy) {
    const float4 look = four_units(scramble(tenancy.seed, 1u));
    const float4 joinery = four_units(scramble(tenancy.seed, 4u));
    const bool is_curtain_wall = material->finish == format::Finish::metal;
    const float3 tint = lerp(material->character.glass[scramble(tenancy.seed, 8u) % format::kGlassTintCount],
                             float3(0.3f), 0.4f * look.y);
    const bool is_pale = look.w < 0.5f && !is_curtain_wall;
    return {.is_curtain_wall = is_curtain_wall,
            .tint = tint * (is_curtain_wall ? 0.5f + 0.9f * look.z : 0.45f + 0.3f * look.z),
            .frame_colour = is_pale ? float3(0.55f, 0.53f, 0.48f) : dye(joinery.z, 0.3f, 0.05f),
            .recess = is_curtain_wall ? 0.04f : 0.2f + 0.2f * joinery.w,
            .pane = is_curtain_wall ? 9.0f : 0.8f + 1.2f * joinery.x,
            .transom = is_curtain_wall || joinery.y < 0.1f ? 1.0f : (joinery.y < 0.65f ? 0.5f : 0.72f)};
}

/// How bright lamps of 1 are. By day they are on, but daylight all but drowns them.
inline float lamp_glow(FramePtr frame) { return lerp(0.04f, 1.9f, frame->daylight.night); }
/// The daylight just inside a window.
inline float3 daylight_indoors(FramePtr frame) {
    return float3(1.05f, 1.0f, 0.92f) *
           (0.45f * luminance(frame->daylight.sky_light) * (1.0f - 0.6f * frame->daylight.night));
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

/// Coated glass is shaded as a dark metal, with the room as its emission. `cloth` is the albedo of what hangs close
/// behind it, which the sun lights.
inline Surface glass(float3 tint, float3 cloth, float3 normal, float3 glow) {
    return {tint + cloth, normalize(normal), glow, 0.06f, luminance(tint) / max(luminance(tint + cloth), 1e-4f), 1.0f,
            0.0f};
}

/// What hangs behind a pane.
struct Drapes {
    float share;  ///< Of the pixel that they cover.
    float3 colour;
};

/// Blinds come down from the top, and in homes curtains close from the sides. `place` runs from 0 to 1 over an opening
/// of `size` metres.
inline Drapes drapes_at(float2 place, float2 width, float2 size, uint room, uint window, bool is_office) {
    const float4 taste = four_units(scramble(room, 5u));
    const float drawn = saturate(lerp(taste.x, to_unit(window), 0.55f) * 2.2f - (is_office ? 0.6f : 0.45f));
    if (is_office || taste.y < 0.5f) {
        const float slats =
            taste.z < 0.5f ? 0.0f : stripes(place.y * size.y * 12.0f, width.y * size.y * 12.0f, 0.0f, 0.3f);
        return {band(place.y, width.y, 1.0f - drawn * drawn, 2.0f) * (1.0f - 0.8f * slats),
                dye(0.12f, is_office ? 0.0f : 0.3f * taste.w, 0.65f + 0.3f * taste.z)};
    }
    const float along = place.x * size.x * 38.0f;
    const float folds =
        sin(along + 2.0f * sin(along * 0.37f + taste.z * 9.0f)) * saturate(1.0f - width.x * size.x * 10.0f);
    const float reach = 0.12f + 0.42f * drawn * (0.8f + 0.2f * place.y);
    return {(1.0f - band(place.x, width.x, reach, 1.0f - reach)) * (0.88f + 0.12f * folds),
            dye(taste.z, 0.6f * taste.w * taste.w, 0.9f - 0.35f * taste.w) * (0.85f + 0.22f * folds)};
}

/// The share of a point at the back of the reveal that its edges hide from the sun.
inline float shade_of_reveal(FramePtr frame, const SurfacePoint& point, const WallFrame& wall, float2 within,
                             float2 low, float2 high, float recess) {
    const float3 to_light = frame->daylight.to_light;
    const float facing = dot(to_light, point.face_normal);
    const float2 way =
        float2(dot(to_light, wall.right), dot(to_light, wall.up)) / (max(facing, 0.05f) * wall.cell_size);
    return (1.0f - box(within + way * recess, point.uv_width() + 0.01f, low, high)) * saturate(facing * 8.0f) *
           saturate(luminance(frame->daylight.illuminance));
}

/// The opening from `low` to `high` in a cell. `light` is the room's lamps, as bright as the hour makes them.
inline Surface near_window(FramePtr frame, const SurfacePoint& point, const Tenancy& tenancy, const Glazing& glazing,
                           float2 low, float2 high, float3 light, const Surface& wall_surface) {
    const WallFrame wall = wall_frame_at(point);
    const int2 cell = int2(floor(point.uv));
    const uint window = scramble(point.seed, cell);
    const uint room = tenancy.room_of(cell);
    const float2 within = frac(point.uv) + wall.slope * glazing.recess;
    const float2 size = (high - low) * wall.cell_size;
    const float2 place = (within - low) / (high - low);
    const float2 width = point.uv_width() / (high - low);

    const float bay = float(tenancy.shifted_bay(cell) % tenancy.bays_a_room);
    const RoomView view = look_into_room(wall, (within + float2(bay, 0.0f)) * wall.cell_size,
                                         float2(float(tenancy.bays_a_room), max(high.y, 0.88f)) * wall.cell_size, room,
                                         tenancy.is_office);
    const Drapes drapes = drapes_at(place, width, size, room, window, tenancy.is_office);
    const float3 glow = lerp(view.by_lamps * light + view.by_day * daylight_indoors(frame),
                             drapes.colour * light * (0.4f + 0.5f * saturate(place.y)), drapes.share);

    // No pane lies quite true, and each bulges a little, so what it mirrors breaks at its edges.
    const float4 traits = four_units(scramble(window)) - 0.5f;
    const float2 tilt = float2(traits.x, traits.y) * 0.022f + (place - 0.5f) * (0.012f + 0.04f * traits.z);
    const float sunlit = 1.0f - 0.65f * shade_of_reveal(frame, point, wall, within, low, high, glazing.recess);
    Surface surface = glass(glazing.tint * (1.0f + 0.14f * traits.w),
                            drapes.colour * (drapes.share * sunlit * (glazing.is_curtain_wall ? 0.04f : 0.55f)),
                            point.face_normal + wall.right * tilt.x + wall.up * tilt.y, glow);

    // Some windows in masonry stand open, and some tenants have put in frames of their own.
    const float4 tenant = glazing.is_curtain_wall ? float4(1.0f) : four_units(scramble(room, 9u));
    Surface gap = painted(float3(0.0f), point.face_normal);
    gap.metallic = 1.0f;
    gap.emission = glow;
    cover(surface, gap,
          glazing.is_curtain_wall ? 0.0f : band(place.y, width.y, 0.0f, min(3.0f * traits.w - 1.05f, 0.5f)));
    const float3 frame_colour = tenant.x < 0.14f ? dye(0.1f, 0.3f * tenant.y, tenant.z) * 0.7f : glazing.frame_colour;
    const float panes = ceil(size.x / (glazing.pane * (tenant.x < 0.14f ? 1.8f : 1.0f)));
    const float2 bar = (glazing.is_curtain_wall ? 0.025f : 0.05f) / size;
    const float clear = stripes(place.x * panes, width.x * panes, bar.x * panes, 1.0f - bar.x * panes) *
                        (band(place.y, width.y, 1.5f * bar.y, 1.0f - 1.5f * bar.y) -
                         band(place.y, width.y, glazing.transom - 0.7f * bar.y, glazing.transom + 0.7f * bar.y));
    cover(surface, painted(frame_colour * sunlit, point.face_normal), saturate(1.0f - clear));

    // A ray that leaves the opening before it reaches the glass has met the reveal.
    const float2 beyond = max(low - within, within - high) / max(abs(wall.slope), 1e-4f);
    Surface reveal = wall_surface;
    reveal.normal = normalize((beyond.x > beyond.y ? wall.right * -sign(wall.slope.x) : wall.up * -sign(wall.slope.y)) +
                              wall_surface.normal * 0.1f);
    reveal.occlusion = 0.65f;
    reveal.emission = wall_surface.albedo * light * kMeanRoom;
    cover(surface, reveal, 1.0f - box(within, point.uv_width(), low, high));
    return surface;
}

}  // namespace sprawl::render
