// What rain does to a surface.
#pragma once

#include <sprawl/render/detail/materials/ground.h>

namespace sprawl::render {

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

/// Rain darkens what it soaks, runs down walls and glazes what faces up.
inline void soak(const SurfacePoint& point, float wetness, Surface& surface) {
    const float2 place = float2(point.ground.x + point.ground.y, point.height * 0.0625f);
    const float runs = 0.5f + filtered_noise(place, 2.0f, point.footprint).x;
    const float soaked = wetness * lerp(0.25f + 0.5f * runs, 1.0f, saturate(point.face_normal.y)) *
                         saturate(1.0f + 2.0f * point.face_normal.y);
    surface.albedo *= 1.0f - 0.5f * soaked * surface.roughness * (1.0f - surface.metallic);
    surface.roughness = lerp(surface.roughness, min(surface.roughness, 0.36f), soaked);
    // On paint and glass it stands in beads.
    if (surface.roughness > 0.16f) return;
    const float3 own = point.from_node;
    const float4 beads =
        filtered_noise(float2(own.x + 0.6f * own.y, own.z + 0.7f * own.y), 64.0f, 2.0f * point.footprint);
    surface.normal = normalize(surface.normal + float3(beads.xyz) * (soaked * smoothstep(0.1f, 0.25f, beads.w)));
}

/// Level ground holds a film of water, and puddles where it is low. `height` is that of the layers, and `hollow` is
/// above 0 in ruts and gutters.
inline void flood(FramePtr frame, const SurfacePoint& point, float wetness, float height, float hollow,
                  Surface& surface) {
    const float4 broad = filtered_noise(point.ground, 0.25f, point.footprint);
    const float4 fine = filtered_noise(point.ground, 2.0f, point.footprint);
    const float level = 0.8f * broad.w + 0.22f * fine.w + hollow - 0.3f * height - 0.13f;
    const float film = smoothstep(-0.4f, 0.05f, level);
    const float puddle = wetness * smoothstep(0.0f, 0.07f, level);
    surface.albedo *= 1.0f - 0.3f * puddle;
    surface.roughness = lerp(lerp(surface.roughness, lerp(0.27f, 0.14f, film), wetness), 0.04f, puddle);
    const float3 water =
        tilted(point.face_normal, rain_ripples(point.ground, frame->seconds, point.footprint) * puddle);
    surface.normal = normalize(lerp(surface.normal, water, lerp(wetness * (0.45f + 0.35f * film), 1.0f, puddle)));
}

}  // namespace sprawl::render
