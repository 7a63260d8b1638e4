// Masonry and cladding, and the dirt on it.
#pragma once

#include <sprawl/render/materials/shapes.h>
#include <sprawl/render/materials/surface.h>

namespace sprawl::render {

/// Metres along the wall and up it; on a level face, X and Z.
inline float2 wall_place(const SurfacePoint& point) {
    const float2 along = float2(point.face_normal.z, -point.face_normal.x);
    if (dot(along, along) < 0.1f) return float2(point.from_node.x, point.from_node.z);
    return float2(dot(float2(point.from_node.x, point.from_node.z), normalize(along)), point.from_node.y);
}

struct Masonry {
    float2 block_size;
    float stagger;
    float joint_width;
    float joint_shade;  ///< The joint's albedo over the block's.
    float variety;      ///< How much the blocks differ.
};

/// By format::Finish.
constexpr Masonry kMasonry[5] = {{float2(40.0f, 40.0f), 0.0f, 0.0f, 1.0f, 0.0f},
                                 {float2(0.24f, 0.08f), 0.5f, 0.012f, 1.5f, 0.6f},
                                 {float2(1.1f, 0.5f), 0.5f, 0.014f, 0.5f, 0.22f},
                                 {float2(3.0f, 1.6f), 0.0f, 0.025f, 0.45f, 0.14f},
                                 {float2(1.5f, 1.2f), 0.0f, 0.02f, 0.3f, 0.1f}};

inline void paint_wall(const SurfacePoint& point, format::Finish finish, Surface& surface) {
    const Masonry masonry = kMasonry[uint(finish)];
    const float2 place = wall_place(point);
    const Blocks blocks = lay_blocks(place, masonry.block_size, masonry.stagger, masonry.joint_width, point.footprint);
    surface.albedo *= 1.0f + masonry.variety * (blocks.traits.x + float3(0.25f, 0.0f, -0.25f) * blocks.traits.y);
    surface.albedo *= lerp(1.0f, masonry.joint_shade, blocks.joint);

    // Broad stains, and the streaks that rain leaves.
    const float2 own_place = place + float(point.seed & 255u);
    const float4 stains = filtered_noise(own_place, 0.25f, point.footprint);
    const float4 streaks = filtered_noise(own_place * float2(1.0f, 0.06f), 2.0f, point.footprint);
    const float dirtiness = finish == format::Finish::metal ? 0.3f : 1.0f;
    surface.albedo *= 1.0f + dirtiness * (0.3f * stains.x + streaks.x * (0.25f + 0.4f * stains.y));
    surface.roughness = saturate(surface.roughness + 0.15f * (stains.z + blocks.traits.z));
}

inline void paint_roof(const SurfacePoint& point, Surface& surface) {
    const float4 stains = filtered_noise(point.ground, 0.125f, point.footprint);
    const float4 grit = filtered_noise(point.ground, 1.0f, point.footprint);
    const bool is_pitched = point.face_normal.y < 0.97f;
    const Blocks sheets = lay_blocks(wall_place(point), is_pitched ? float2(0.3f, 0.16f) : float2(6.0f, 1.0f), 0.5f,
                                     0.025f, point.footprint);
    surface.albedo *= (1.0f + 0.5f * stains.x + 0.2f * grit.x + 0.2f * sheets.traits.x) * (1.0f - 0.4f * sheets.joint);
}

}  // namespace sprawl::render
