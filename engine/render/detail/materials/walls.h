// What walls and roofs have beyond their layers.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

/// Metres along the wall and up it; on a level face, X and Z.
inline float2 wall_place(const SurfacePoint& point) {
    const float2 along = float2(point.face_normal.z, -point.face_normal.x);
    if (dot(along, along) < 0.1f) return float2(point.from_node.x, point.from_node.z);
    return float2(dot(float2(point.from_node.x, point.from_node.z), normalize(along)), point.from_node.y);
}

/// The joints between panels, which are larger than any tile, and the weather's marks.
inline void paint_wall(const SurfacePoint& point, format::Finish finish, float grime, Surface& surface) {
    const float2 place = wall_place(point);
    const bool is_metal = finish == format::Finish::metal;
    if (is_metal || finish == format::Finish::concrete) {
        const Blocks panels =
            lay_blocks(place, is_metal ? float2(1.5f, 1.2f) : float2(3.0f, 1.6f), 0.0f, 0.022f, point.footprint);
        surface.albedo *= (1.0f + 0.13f * panels.traits.x) * (1.0f - 0.6f * panels.joint);
        surface.roughness += 0.15f * panels.traits.z;
    }
    const float2 moved = place + float(point.seed & 255u);
    const float4 stains = filtered_noise(moved, 0.25f, point.footprint);
    const float4 batches = filtered_noise(moved * float2(0.5f, 1.0f), 0.0625f, point.footprint);
    // Rain draws soot down in runs that are storeys long, and leaves more of it on some stretches than on others.
    const float4 runs = filtered_noise(moved * float2(1.0f, 0.04f), 0.5f, point.footprint);
    const float soot = saturate(0.15f + 1.5f * runs.x + 1.5f * batches.y + 0.7f * stains.y);
    const float weathering = is_metal ? 0.3f : 1.0f;
    surface.albedo *= 1.0f + weathering * (0.18f * stains.x + float3(0.32f, 0.27f, 0.2f) * batches.x);
    surface.albedo *= 1.0f - float3(0.78f, 0.78f, 0.76f) * (weathering * grime * soot);
    surface.roughness = saturate(surface.roughness + 0.15f * stains.z);
}

inline void paint_roof(const SurfacePoint& point, Surface& surface) {
    const float4 stains = filtered_noise(point.ground, 0.125f, point.footprint);
    const bool is_pitched = point.face_normal.y < 0.97f;
    const Blocks sheets = lay_blocks(wall_place(point), is_pitched ? float2(0.3f, 0.16f) : float2(6.0f, 1.0f), 0.5f,
                                     0.025f, point.footprint);
    surface.albedo *= (1.0f + 0.5f * stains.x + 0.2f * sheets.traits.x) * (1.0f - 0.4f * sheets.joint);
    if (is_pitched) return;
    // A flat roof is mended a stretch at a time, and keeps the tide marks of the water that stands on it.
    const Blocks repairs = lay_blocks(wall_place(point), float2(9.0f, 5.0f), 0.37f, 0.06f, point.footprint);
    const float pond = stains.y + 0.35f * filtered_noise(point.ground, 0.5f, point.footprint).y;
    surface.albedo *= (1.0f + 3.0f * repairs.traits.x * repairs.traits.y * abs(repairs.traits.x)) *
                      (1.0f - 0.5f * repairs.joint) *
                      (1.0f - 0.4f * smoothstep(0.1f, 0.16f, pond) + 0.25f * smoothstep(0.16f, 0.35f, pond));
}

}  // namespace sprawl::render
