// A second set of texture coordinates. Few meshes have one, so it takes the place of their vertex colours.
#pragma once

#include <sprawl/math/functions.h>
#include <sprawl/math/packing.h>

namespace sprawl::format {

// Flags of a material, for the maps that follow it. They are in the order of maps_of(), and the base colour has none.
constexpr uint kSecondUvMetallicRoughness = 1u << 17;
constexpr uint kSecondUvNormal = 1u << 18;
constexpr uint kSecondUvOcclusion = 1u << 19;
constexpr uint kSecondUvEmissive = 1u << 20;
constexpr uint kSecondUvAny = 15u << 17;
/// The mesh has vertex colours as well, which ride in the last bits of its first coordinates.
constexpr uint kColoursInUv = 1u << 21;

inline uint second_uv_flag(uint map) { return (1u << (16u + map)) & kSecondUvAny; }

/// Twelve bits each, from 0 to 1. The alpha stays.
inline uint with_second_uv(uint colour, float2 uv) {
    const uint2 steps = uint2(saturate(uv) * 4095.0f + 0.5f);
    return (colour & 0xff000000u) | steps.x | (steps.y << 12);
}
inline float2 second_uv_in(uint colour) {
    return float2(float(colour & 0xfffu), float((colour >> 12) & 0xfffu)) / 4095.0f;
}

/// Six bits for each of red, green and blue. The coordinates keep 15 significant bits, and must not be rounded again.
inline float2 with_colour(float2 uv, uint colour) {
    const uint3 levels = (uint3(colour, colour >> 8, colour >> 16) & 0xffu) >> 2u;
    const uint bits = levels.x | (levels.y << 6) | (levels.z << 12);
    // Added to zero, the bits would make a denormal number, which a GPU may flush.
    const uint2 own = asuint(uv + 0x1p-40f) + 0x100u;
    return asfloat((own & ~0x1ffu) | uint2(bits & 0x1ffu, bits >> 9));
}
inline uint colour_in(float2 uv) {
    const uint2 low = asuint(uv) & 0x1ffu;
    const uint bits = low.x | (low.y << 9);
    const uint colour = ((bits & 0x3fu) << 2) | ((bits & 0xfc0u) << 4) | ((bits & 0x3f000u) << 6);
    return colour | ((colour >> 6) & 0x030303u);
}

}  // namespace sprawl::format
