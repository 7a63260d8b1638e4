// Shapes averaged over a pixel, so that patterns fade to their mean with distance and do not shimmer.
#pragma once

#include <sprawl/render/detail/common/noise.h>

namespace sprawl::render {

/// The share of [x - width / 2, x + width / 2] that lies from `low` to `high`.
inline float band(float x, float width, float low, float high) {
    return saturate((min(x + 0.5f * width, high) - max(x - 0.5f * width, low)) / width);
}

inline float box(float2 place, float2 width, float2 low, float2 high) {
    return band(place.x, width.x, low.x, high.x) * band(place.y, width.y, low.y, high.y);
}

inline float stripes_up_to(float x, float low, float high) {
    return floor(x) * (high - low) + clamp(frac(x), low, high) - low;
}

/// As band(), repeated in every unit of x.
inline float stripes(float x, float width, float low, float high) {
    const float start = frac(x - 0.5f * width);
    return saturate((stripes_up_to(start + width, low, high) - stripes_up_to(start, low, high)) / width);
}

/// Bricks, slabs or panels.
struct Blocks {
    float joint;    ///< The share of the pixel that is joint.
    float4 traits;  ///< Random for each block, from -0.5 to 0.5, fading to 0 with distance.
};

/// `place`, `size`, `joint_width` and `footprint` are in metres. Each row is moved along by `stagger` blocks.
inline Blocks lay_blocks(float2 place, float2 size, float stagger, float joint_width, float footprint) {
    float2 scaled = place / size;
    scaled.x += floor(scaled.y) * stagger;
    const float2 width = footprint / size;
    const float2 joint = joint_width / size;
    const float face = stripes(scaled.x, width.x, joint.x, 1.0f) * stripes(scaled.y, width.y, joint.y, 1.0f);
    const float4 traits = four_units(scramble(3u, int2(floor(scaled)))) - 0.5f;
    return {1.0f - face, traits * saturate(1.5f - width.y)};
}

/// One of six saturated colours.
inline float3 neon_colour(uint bits) {
    constexpr float3 kColours[6] = {float3(1.0f, 0.05f, 0.35f), float3(0.03f, 0.7f, 1.0f),  float3(1.0f, 0.4f, 0.04f),
                                    float3(0.5f, 0.12f, 1.0f),  float3(0.05f, 1.0f, 0.55f), float3(1.0f, 0.08f, 0.05f)};
    return kColours[bits % 6u];
}

/// A line of made-up letters, each of a few strokes in a unit square of `place`, from x = 0 to `count`.
inline float lettering(float2 place, float2 width, float count, uint seed) {
    const float line = box(place, width, float2(0.0f), float2(count, 1.0f));
    if (line == 0.0f) return 0.0f;
    const uint strokes = scramble(seed, uint(int(floor(place.x))));
    const float2 within = float2(frac(place.x), place.y);
    const float stem = band(within.x, width.x, 0.1f, 0.28f);
    const float side = band(within.x, width.x, 0.66f, 0.84f);
    const float is_upper = step(0.5f, within.y);
    float ink = (strokes & 3u) != 0u ? stem : stem * is_upper;
    ink += side * ((strokes & 4u) != 0u ? is_upper : 0.0f) + side * ((strokes & 24u) != 0u ? 1.0f - is_upper : 0.0f);
    float bars = (strokes & 96u) != 0u ? band(within.y, width.y, 0.84f, 1.0f) : 0.0f;
    bars += (strokes & 128u) != 0u ? band(within.y, width.y, 0.42f, 0.58f) : 0.0f;
    bars += (strokes & 256u) != 0u ? band(within.y, width.y, 0.0f, 0.16f) : 0.0f;
    ink = saturate(ink + bars * band(within.x, width.x, 0.1f, 0.84f));
    return line * lerp(ink, 0.4f, saturate(width.x * 2.0f - 0.5f));
}

}  // namespace sprawl::render
