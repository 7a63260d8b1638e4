// Hashes and noise. Integer arithmetic, so that every device draws the same city.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

inline uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}
inline uint scramble(uint seed, uint salt) { return scramble(seed + salt * 0x9e3779b9u); }
inline uint scramble(uint seed, int2 cell) {
    return scramble(seed + uint(cell.x) * 0x9e3779b9u + uint(cell.y) * 0x7feb352du);
}

/// From 0 up to 1.
inline float to_unit(uint bits) { return float(bits >> 8) * (1.0f / 16777216.0f); }
/// Four coarse numbers from 0 to 1 for the price of one hash.
inline float4 four_units(uint bits) { return unpack_unorm4x8(bits); }

constexpr float halton(uint index, uint base) {
    float value = 0.0f;
    for (float weight = 1.0f / float(base); index > 0u; index /= base, weight /= float(base))
        value += weight * float(index % base);
    return value;
}

/// Patterns on the ground repeat at this many metres, so their coordinates stay small anywhere in the world.
constexpr float kPatternPeriod = 1024.0f;

/// Four independent smooth noises from 0 to 1. `frequency` is cells a metre: a power of two, or the period shows a
/// seam.
inline float4 value_noise(float2 position, float frequency) {
    const float2 scaled = position * frequency;
    const int2 cell = int2(floor(scaled));
    const float2 share = smoothstep(0.0f, 1.0f, frac(scaled));
    const int wrap = int(kPatternPeriod * frequency) - 1;
    const float4 low =
        lerp(four_units(scramble(1u, cell & wrap)), four_units(scramble(1u, (cell + int2(1, 0)) & wrap)), share.x);
    const float4 high = lerp(four_units(scramble(1u, (cell + int2(0, 1)) & wrap)),
                             four_units(scramble(1u, (cell + int2(1, 1)) & wrap)), share.x);
    return lerp(low, high, share.y);
}

/// The same about 0, fading out before its cells are smaller than `footprint`, the metres that one pixel covers.
inline float4 filtered_noise(float2 position, float frequency, float footprint) {
    const float strength = saturate(1.5f - 1.5f * frequency * footprint);
    if (strength == 0.0f) return float4(0.0f);
    return (value_noise(position, frequency) - 0.5f) * strength;
}

/// Jimenez's interleaved gradient noise: any 3 x 3 pixels, and any few frames, cover 0 to 1 evenly.
inline float pixel_noise(int2 pixel, uint frame_number) {
    const float2 moved = float2(pixel) + 5.588238f * float(frame_number % 64u);
    return frac(52.9829189f * frac(dot(moved, float2(0.06711056f, 0.00583715f))));
}

/// A point in the unit square. Neighbouring pixels cover it evenly, and so do one pixel's frames.
inline float2 pixel_noise2(int2 pixel, uint frame_number) {
    const float2 start = float2(pixel_noise(pixel, 0u), frac(dot(float2(pixel & 255), float2(0.7548777f, 0.5698403f))));
    return frac(start + float2(0.7548777f, 0.5698403f) * float(frame_number % 256u));
}

}  // namespace sprawl::render
