// What traffic and time do to roads and pavements.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

/// Changes of tone that are broader than any tile.
inline void stain_ground(const SurfacePoint& point, float grime, Surface& surface) {
    const float4 wear = filtered_noise(point.ground, 0.125f, point.footprint);
    const float4 spills = filtered_noise(point.ground, 1.0f, point.footprint);
    surface.albedo *=
        (1.0f + 0.35f * wear.x) * (1.0f - 0.7f * grime * smoothstep(0.2f, 0.5f, spills.x + 0.6f * wear.z));
    surface.roughness = saturate(surface.roughness + 0.12f * wear.y);
}

/// Trodden gum and drips: the share of the pixel that they cover.
inline float ground_spots(const SurfacePoint& point) {
    constexpr float kCellsAMetre = 2.0f;
    const float2 scaled = point.ground * kCellsAMetre;
    const float4 spot = four_units(scramble(17u, int2(floor(scaled)) & (int(kPatternPeriod * kCellsAMetre) - 1)));
    const float radius = spot.w < 0.35f ? 0.025f + 0.07f * spot.z * spot.z : 0.0f;
    const float width = point.footprint * kCellsAMetre;
    return band(distance(frac(scaled), 0.15f + 0.7f * float2(spot.x, spot.y)), width, -radius, radius) *
           saturate(1.5f - 5.0f * width);
}

/// Pools of light with dark road between them. Their mean is about 1.
inline float lamp_pools(const SurfacePoint& point) {
    const float2 wave =
        cos(point.ground * (2.0f * kPi / 32.0f) + 5.0f * float2(value_noise(point.ground, 0.015625f).xy));
    const float pool = 0.5f + 0.25f * sum_lanes(wave);
    return lerp(0.15f + 4.0f * pool * pool * pool, 1.0f, saturate(point.footprint / 12.0f));
}

/// Wheels polish two ruts in each lane and engines drip between them, dust gathers in the gutters, and cracks are
/// sealed with tar. Gives how far the road lies below its mean here, for puddles.
inline float wear_road(const SurfacePoint& point, float grime, Surface& surface) {
    const float2 width = point.uv_width();
    const float4 broad = filtered_noise(point.ground, 0.0625f, point.footprint);
    const float4 middle = filtered_noise(point.ground, 0.5f, point.footprint);
    const float4 fine = filtered_noise(point.ground, 4.0f, point.footprint);
    // Its emission stands for the lamplight that is not drawn far off.
    surface.emission *= smoothstep(120.0f, 800.0f, length(point.position)) * lamp_pools(point);
    // A contour of a noise wanders as a crack does.
    const float from_crack = (broad.z + 0.12f * middle.z + 0.012f * fine.z) * 14.0f;
    float tar = band(from_crack, 1.5f * point.footprint, -0.014f, 0.014f) * smoothstep(-0.05f, 0.05f, broad.w);
    float hollow = 0.0f;
    if (point.uv.x != 0.0f || point.uv.y != 0.0f) {
        const float from_middle = abs(point.uv.y);
        const float in_lanes = smoothstep(1.0f, 0.85f, from_middle) * saturate(1.5f - 4.0f * width.x);
        const float across = abs(frac(point.uv.x + 0.08f * broad.x) - 0.5f);
        const float4 streaks = filtered_noise(float2(point.uv.x, 0.03f * broad.y), 32.0f, width.x);
        const float rut = smoothstep(0.17f, 0.02f, abs(across - 0.25f)) * in_lanes * (1.0f + broad.y + streaks.x);
        const float oil =
            smoothstep(0.14f, 0.0f, across) * in_lanes * saturate(0.6f + 1.4f * broad.x + middle.x + fine.x);
        const float gutter =
            smoothstep(0.86f, 0.98f, from_middle + 0.05f * middle.y) * smoothstep(1.1f, 1.0f, from_middle);
        // Each lane was last laid in another year, and its joint has opened.
        const float age = to_unit(scramble(23u, uint(point.uv.x + 64.0f))) - 0.5f;
        surface.albedo *= (1.0f + in_lanes * (0.3f * age + 0.22f * streaks.y) + 0.28f * rut) * (1.0f - grime * oil);
        surface.albedo *=
            lerp(float3(1.0f), float3(0.62f, 0.55f, 0.45f) * (1.0f + fine.y), min(2.0f * grime, 1.0f) * gutter);
        surface.roughness = saturate(surface.roughness - 0.16f * rut - 0.25f * oil);
        tar += stripes(point.uv.x + 0.02f * middle.w + 0.006f * fine.w, width.x, 0.09f, 0.104f) * in_lanes *
               smoothstep(0.0f, 0.1f, broad.y);
        hollow = 0.16f * rut + 0.45f * gutter - 0.08f;
    }
    surface.albedo *= 1.0f - 0.5f * saturate(tar);
    surface.roughness = lerp(surface.roughness, 0.5f, saturate(tar));
    return hollow;
}

}  // namespace sprawl::render
