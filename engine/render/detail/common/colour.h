#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

inline float luminance(float3 colour) { return dot(colour, float3(0.2126f, 0.7152f, 0.0722f)); }

inline float3 srgb_to_linear(float3 encoded) {
    return lerp(encoded / 12.92f, pow((encoded + 0.055f) / 1.055f, 2.4f), step(0.04045f, encoded));
}

inline float3 linear_to_srgb(float3 colour) {
    return lerp(colour * 12.92f, 1.055f * pow(max(colour, 1e-6f), 1.0f / 2.4f) - 0.055f, step(0.0031308f, colour));
}

/// From sRGB bytes with linear alpha, as vertex colours and tints are stored.
inline float4 unpack_colour(uint packed) {
    const float4 encoded = unpack_unorm4x8(packed);
    return float4(srgb_to_linear(encoded.xyz), encoded.w);
}

}  // namespace sprawl::render
