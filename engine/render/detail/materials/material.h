// From a material and a point on it to the surface that is lit.
#pragma once

#include <sprawl/render/detail/materials/adverts.h>
#include <sprawl/render/detail/materials/layers.h>
#include <sprawl/render/detail/materials/rain.h>
#include <sprawl/render/detail/materials/roads.h>
#include <sprawl/render/detail/materials/shops.h>

namespace sprawl::render {

inline void apply_pattern(FramePtr frame, const Adverts& adverts, Ptr<const format::Material> material,
                          const SurfacePoint& point, Surface& surface) {
    using format::Pattern;
    const Pattern pattern = material->pattern;
    switch (pattern) {
        case Pattern::facade:
            paint_facade(frame, material, point, surface);
            break;
        case Pattern::shop_front:
            paint_shop_front(frame, material, point, surface);
            break;
        case Pattern::roof:
            paint_roof(point, surface);
            break;
        case Pattern::asphalt:
        case Pattern::road_paint:
        case Pattern::paving:
            stain_ground(point, material->character.grime, surface);
            surface.albedo *= 1.0f - material->character.grime * ground_spots(point);
            break;
        case Pattern::grass:
            paint_grass(point, surface);
            break;
        case Pattern::water:
            paint_water(frame, point, surface);
            break;
        case Pattern::leaves:
            paint_leaves(point, surface);
            break;
        case Pattern::bark:
            paint_bark(point, surface);
            break;
        case Pattern::billboard:
            paint_billboard(frame, adverts, point, surface);
            break;
        default:
            break;
    }
}

/// Whether glass or a sign takes the whole pixel, so that nothing of the wall need be worked out.
inline bool hides_wall(Ptr<const format::Material> material, const SurfacePoint& point) {
    constexpr float kWhole = 0.99f;
    if (material->pattern == format::Pattern::shop_front) return sum_lanes(shop_openings(point)) > kWhole;
    if (material->pattern != format::Pattern::facade) return false;
    const Opening opening = opening_at(material, point);
    return (material->finish == format::Finish::metal ? opening.column : opening.share) > kWhole;
}

/// `tint` is the node's.
inline Surface evaluate_material(FramePtr frame, const Adverts& adverts, Ptr<const format::Material> material,
                                 const SurfacePoint& point, float3 vertex_colour, float3 tint, float3 normal,
                                 bool is_anisotropic) {
    using format::Pattern;
    const bool holds_masks = (material->flags & format::kMaterialVertexMasks) != 0u;
    Surface surface = mapped_surface(frame, material, point, holds_masks ? tint : tint * vertex_colour, normal);
    if ((material->flags & format::kMaterialUnlit) != 0u) return surface;
    const Pattern pattern = material->pattern;
    float height = 0.0f;
    if (!hides_wall(material, point)) {
        height = apply_layers(frame, material, point, vertex_colour, is_anisotropic, surface);
        if (pattern == Pattern::wall || pattern == Pattern::facade || pattern == Pattern::shop_front) {
            paint_wall(point, material->finish, material->character.grime, surface);
        }
    }
    apply_pattern(frame, adverts, material, point, surface);
    const float hollow = pattern == Pattern::asphalt ? wear_road(point, material->character.grime, surface) : 0.0f;
    const float wetness = frame->daylight.wetness * (1.0f - point.shelter);
    if (wetness > 0.0f && pattern != Pattern::water) {
        soak(point, wetness, surface);
        const bool holds_puddles = pattern == Pattern::asphalt || pattern == Pattern::road_paint ||
                                   pattern == Pattern::paving || pattern == Pattern::roof;
        if (holds_puddles && point.face_normal.y > 0.98f) flood(frame, point, wetness, height, hollow, surface);
    }
    return surface;
}

}  // namespace sprawl::render
