// From a material and a point on it to the surface that is lit.
#pragma once

#include <sprawl/render/materials/ground.h>
#include <sprawl/render/materials/maps.h>
#include <sprawl/render/materials/shops.h>

namespace sprawl::render {

inline void apply_pattern(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                          Surface& surface) {
    using format::Pattern;
    const Pattern pattern = material->pattern;
    if (pattern == Pattern::wall || pattern == Pattern::facade || pattern == Pattern::shop_front) {
        paint_wall(point, material->finish, surface);
    }
    switch (pattern) {
        case Pattern::facade:
            paint_facade(frame, material, point, surface);
            break;
        case Pattern::shop_front:
            paint_shop_front(frame, point, surface);
            break;
        case Pattern::roof:
            paint_roof(point, surface);
            break;
        case Pattern::asphalt:
            paint_asphalt(point, surface);
            break;
        case Pattern::road_paint:
            paint_road_marking(point, surface);
            break;
        case Pattern::paving:
            paint_paving(point, surface);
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
            paint_billboard(frame, point, surface);
            break;
        default:
            break;
    }
    if (frame->daylight.wetness > 0.0f && pattern != Pattern::water) {
        const bool holds_puddles = pattern == Pattern::asphalt || pattern == Pattern::road_paint ||
                                   pattern == Pattern::paving || pattern == Pattern::roof;
        wet(frame, point, holds_puddles, surface);
    }
}

/// `colour` and `normal` are the vertices', with the node's tint.
inline Surface evaluate_material(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                                 float3 colour, float3 normal) {
    const uint flags = material->flags;
    const float4 base_colour = material->base_colour;
    Surface surface{.albedo = colour * float3(base_colour.xyz),
                    .normal = normal,
                    .emission = material->emissive,
                    .roughness = material->roughness,
                    .metallic = material->metallic,
                    .occlusion = 1.0f,
                    .translucency = 0.0f};
    if ((flags & format::kMaterialTintedGlow) != 0u) surface.emission *= colour;
    if ((flags & format::kMaterialGlowsAtNight) != 0u) surface.emission *= frame->daylight.night;
    apply_maps(frame, material, point, surface);
    if ((flags & format::kMaterialUnlit) != 0u) {
        // A black metal reflects nothing, so only the emission shows.
        return {float3(0.0f), normal, surface.albedo, 1.0f, 1.0f, 0.0f, 0.0f};
    }
    apply_pattern(frame, material, point, surface);
    return surface;
}

}  // namespace sprawl::render
