// Roads, pavements, grass, water and plants.
#pragma once

#include <sprawl/render/materials/cutout.h>
#include <sprawl/render/materials/shapes.h>
#include <sprawl/render/materials/surface.h>

namespace sprawl::render {

inline float3 tilted(float3 normal, float2 slope) { return normalize(normal + float3(slope.x, 0.0f, slope.y)); }

/// Changes of tone that are broader than any tile.
inline void stain_ground(const SurfacePoint& point, Surface& surface) {
    const float4 wear = filtered_noise(point.ground, 0.125f, point.footprint);
    surface.albedo *= 1.0f + 0.35f * wear.x;
    surface.roughness = saturate(surface.roughness + 0.12f * wear.y);
}

inline void paint_grass(const SurfacePoint& point, Surface& surface) {
    const float4 patches = filtered_noise(point.ground, 0.0625f, point.footprint);
    const float4 tufts = filtered_noise(point.ground, 1.0f, point.footprint);
    const float4 blades = filtered_noise(point.ground, 32.0f, point.footprint);
    const float dryness = saturate(patches.x * 1.6f + tufts.y * 0.6f);
    surface.albedo *=
        lerp(float3(1.0f), float3(1.7f, 1.15f, 0.9f), dryness) * (1.0f + 0.3f * tufts.x + 0.9f * blades.x);
    surface.normal = tilted(surface.normal, float2(blades.y, blades.z) * 0.8f);
}

inline void paint_water(FramePtr frame, const SurfacePoint& point, Surface& surface) {
    // Each layer drifts a whole number of periods in the hour at which the clock wraps.
    const float drift = frame->seconds * (kPatternPeriod / 3600.0f);
    const float4 swell = filtered_noise(point.ground + float2(drift, 2.0f * drift), 0.125f, point.footprint);
    const float4 waves = filtered_noise(point.ground + float2(-2.0f * drift, drift), 0.5f, point.footprint);
    const float4 ripples = filtered_noise(point.ground + float2(drift, -drift), 2.0f, point.footprint);
    const float4 gusts = filtered_noise(point.ground, 0.0078125f, point.footprint);
    const float4 slope = swell * 0.12f + waves * 0.16f + ripples * 0.14f;
    surface.normal = tilted(surface.normal, float2(slope.x, slope.y));
    // Waves too small to see still scatter the light.
    surface.roughness = lerp(0.06f, 0.26f + 0.16f * gusts.x, saturate(point.footprint * 0.7f));
}

inline void paint_leaves(const SurfacePoint& point, Surface& surface) {
    const float4 leaf = (leaf_at(point.uv).traits - 0.5f) * saturate(1.5f - point.footprint * kLeavesAMetre);
    const float4 clumps = filtered_noise(point.ground + point.height * float2(0.8f, 0.6f), 1.0f, point.footprint);
    surface.albedo *= (1.0f + 0.6f * leaf.z + 0.7f * clumps.x) * (1.0f + float3(0.4f, 0.0f, -0.2f) * leaf.x);
    surface.normal = normalize(surface.normal + float3(leaf.x, leaf.y, leaf.z) * 0.9f + float3(clumps.yzw) * 0.8f);
    surface.translucency = 0.4f;
}

inline void paint_bark(const SurfacePoint& point, Surface& surface) {
    const float2 place = float2(point.from_node.x + point.from_node.z, point.from_node.y * 0.12f);
    surface.albedo *= 1.0f + filtered_noise(place, 32.0f, point.footprint).x;
}

/// Rings that spread from raindrops: the slope that they give to standing water.
inline float2 rain_ripples(float2 ground, float seconds, float footprint) {
    constexpr float kDropsAMetre = 2.0f;
    const float2 scaled = ground * kDropsAMetre;
    const float4 drop = four_units(scramble(5u, int2(floor(scaled)) & (int(kPatternPeriod * kDropsAMetre) - 1)));
    const float2 from_drop = frac(scaled) - (0.35f + 0.3f * float2(drop.x, drop.y));
    const float age = frac(seconds * 1.5f + drop.z);
    const float radius = length(from_drop) + 1e-4f;
    const float from_front = (radius - 0.33f * age) * 22.0f;
    const float wave = sin(from_front * kPi) * saturate(1.0f - abs(from_front) * 0.6f) * (1.0f - age);
    return from_drop * (wave / radius * 0.18f * saturate(1.0f - footprint * 30.0f));
}

/// Rain darkens what it soaks, glazes what faces up, and stands in puddles on what is level. A puddle's edge
/// follows `height`, which is that of the layers.
inline void wet(FramePtr frame, const SurfacePoint& point, bool holds_puddles, float height, Surface& surface) {
    const float soaked = frame->daylight.wetness * saturate(0.45f + 0.55f * point.face_normal.y);
    surface.albedo *= 1.0f - 0.5f * soaked * surface.roughness * (1.0f - surface.metallic);
    surface.roughness = lerp(surface.roughness, min(surface.roughness, holds_puddles ? 0.2f : 0.5f), soaked);
    if (!holds_puddles || point.face_normal.y < 0.98f) return;
    const float hollow = filtered_noise(point.ground, 0.25f, point.footprint).w +
                         0.3f * filtered_noise(point.ground, 2.0f, point.footprint).w;
    const float puddle = soaked * smoothstep(0.0f, 0.2f, hollow - 0.35f * height);
    surface.albedo *= 1.0f - 0.25f * puddle;
    surface.roughness = lerp(surface.roughness, 0.05f, puddle);
    const float3 water = tilted(point.face_normal, rain_ripples(point.ground, frame->seconds, point.footprint));
    surface.normal = normalize(lerp(surface.normal, water, lerp(0.55f * soaked, 1.0f, puddle)));
}

}  // namespace sprawl::render
