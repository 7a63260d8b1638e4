// How much of a pixel each kind of sprite covers. They are drawn after TAA, so each is averaged over the pixel here.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/effects/stroke.h>
#include <sprawl/scene/effects.h>

namespace sprawl::render {

/// A sprite that has been projected, lit and fogged.
struct alignas(16) ScreenSprite {
    Stroke stroke;  ///< From its tail to its head.
    float radius;   ///< In pixels.
    scene::SpriteShape shape;
    float3 radiance;
    float opacity;
    float age;
    uint seed;
    float softness;  ///< It fades over this many metres as it nears a surface.
    float squash;    ///< How flat a circle on the ground looks.

    float reach() const { return radius * (shape == scene::SpriteShape::splash ? 1.5f : 1.0f) + 1.0f; }
};

/// The area of a tent from its middle to `pixels`. It reaches one pixel each way.
inline float tent_up_to(float pixels) {
    const float within = clamp(pixels, -1.0f, 1.0f);
    return within * (1.0f - 0.5f * abs(within));
}

/// Under a tent, so that a thin streak is not ropy, and is as bright wherever it falls.
inline float thread_coverage(float pixels_off, float radius) {
    return tent_up_to(pixels_off + radius) - tent_up_to(pixels_off - radius);
}

inline float puff_coverage(Ptr<const ScreenSprite> sprite, float2 pixels_off) {
    const float2 place = pixels_off / sprite->radius;
    const float body = saturate(1.0f - dot(place, place));
    const float4 traits = four_units(sprite->seed);
    const float2 drift = float2(traits.xy) * 200.0f + (float2(traits.zw) - 0.5f) * (3.0f * sprite->age);
    const float4 billows = value_noise(place * 1.4f + drift, 1.0f);
    const float wisps = value_noise(place * 3.3f + float2(billows.xy) * 1.8f + drift, 1.0f).x;
    const float mottle = 1.6f * smoothstep(0.15f, 0.9f, 0.55f * billows.z + 0.45f * wisps);
    return body * body * lerp(0.7f, mottle, saturate(sprite->radius * 0.15f - 0.3f));
}

/// A ring that spreads on the ground, and a crown of droplets that rise from it and fall.
inline float splash_coverage(Ptr<const ScreenSprite> sprite, float2 pixels_off) {
    const float radius = sprite->radius;
    const float age = sprite->age;
    const float thickness = 0.035f * radius;
    const float2 level = float2(pixels_off.x, pixels_off.y / sprite->squash);
    const float from_middle = length(level) + 1e-4f;
    const float steepness = length(float2(level.x, level.y / sprite->squash)) / from_middle + 1e-4f;
    float coverage = 0.6f * thread_coverage((from_middle - radius * sqrt(age)) / steepness, thickness / steepness);
    const float4 leans = four_units(sprite->seed) * 0.5f + float4(-1.0f, -0.5f, 0.0f, 0.5f);
    const float4 heights = 0.5f + four_units(scramble(sprite->seed));
    for (uint index = 0; index < 4u; ++index) {
        const float2 head = float2(leans[index], -heights[index] * (2.6f - 1.9f * age)) * (age * radius);
        const Stroke droplet{head * 0.6f, head * 0.4f, 0.0f, 0.0f};
        coverage += thread_coverage(droplet.distance_at(pixels_off, droplet.share_at(pixels_off)), thickness);
    }
    return saturate(coverage) * (1.0f - age * age) * saturate(radius * 0.4f);
}

/// `share` and `pixels_off` are of the nearest point of its stroke.
inline float sprite_coverage(Ptr<const ScreenSprite> sprite, float share, float2 pixels_off) {
    const scene::SpriteShape shape = sprite->shape;
    if (shape == scene::SpriteShape::puff) return puff_coverage(sprite, pixels_off);
    if (shape == scene::SpriteShape::splash) return splash_coverage(sprite, pixels_off);
    // A long streak tapers to both ends.
    const float taper = lerp(1.0f, 4.0f * share * (1.0f - share), saturate(length(sprite->stroke.way) * 0.125f));
    return thread_coverage(length(pixels_off), sprite->radius) * taper;
}

}  // namespace sprawl::render
