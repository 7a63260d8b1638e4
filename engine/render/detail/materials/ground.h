// Grass, water and plants.
#pragma once

#include <sprawl/render/detail/common/cutout.h>
#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

inline float3 tilted(float3 normal, float2 slope) { return normalize(normal + float3(slope.x, 0.0f, slope.y)); }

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
    // Crests are longer than they are wide, and run aslant the noise's lattice.
    const float2 place = float2(point.ground.x + point.ground.y, 2.0f * (point.ground.y - point.ground.x));
    const float4 gusts = filtered_noise(place + float2(drift, 0.0f), 0.0078125f, point.footprint);
    // Seen from low down a pixel is long, and lights are drawn out into streaks by all the waves within it.
    const float reach = 2.0f * point.footprint * rsqrt(max(point.to_eye.y, 0.02f));
    float2 slope = float2(0.0f);
    float unseen = 0.0f;
    for (int octave = 0; octave < 4; ++octave) {
        const float frequency = exp2(float(2 * octave - 5));
        const float steepness = (0.015f + 0.055f * float(octave)) * (1.0f + 1.2f * gusts.x);
        const float2 moved = place + drift * float2(float(octave - 2), (octave & 1) == 0 ? 4.0f : -3.0f);
        slope += float2(filtered_noise(moved, frequency, reach).xy) * steepness;
        unseen += steepness * saturate(1.5f * frequency * reach - 0.5f);
    }
    surface.normal = tilted(surface.normal, slope);
    // Waves too small to see still scatter the light.
    surface.roughness = 0.05f + 0.3f * unseen + 0.02f * frame->daylight.wetness;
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

}  // namespace sprawl::render
