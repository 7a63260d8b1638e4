// A second set of texture coordinates. Few meshes have one, so it takes the place of their vertex colours.
#pragma once

#include <sprawl/math/functions.h>

namespace sprawl::format {

// Flags of a material, for the maps that follow it. They are in the order of maps_of(), and the base colour has none.
constexpr uint kSecondUvMetallicRoughness = 1u << 17;
constexpr uint kSecondUvNormal = 1u << 18;
constexpr uint kSecondUvOcclusion = 1u << 19;
constexpr uint kSecondUvEmissive = 1u << 20;
constexpr uint kSecondUvAny = 15u << 17;

inline uint second_uv_flag(uint map) { return (1u << (16u + map)) & kSecondUvAny; }

/// Twelve bits each, from 0 to 1. The alpha stays.
inline uint with_second_uv(uint colour, float2 uv) {
    const uint2 steps = uint2(saturate(uv) * 4095.0f + 0.5f);
    return (colour & 0xff000000u) | steps.x | (steps.y << 12);
}
inline float2 second_uv_in(uint colour) {
    return float2(float(colour & 0xfffu), float((colour >> 12) & 0xfffu)) / 4095.0f;
}

}  // namespace sprawl::format
