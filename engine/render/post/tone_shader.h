// From light to the picture's bytes.
#pragma once

#include <sprawl/render/common/colour.h>
#include <sprawl/render/common/noise.h>
#include <sprawl/render/post/sampling.h>

namespace sprawl::render {

/// An S in the logarithm of light: 0.18 stays 0.18, and 1 is never quite reached.
template <class T>
T film_response(T light) {
    constexpr float kContrast = 1.38f;
    constexpr float kHalfWay = 0.4274f;  // 0.18^kContrast * (1 - 0.18) / 0.18
    const T raised = pow(max(light, 1e-8f), kContrast);
    return raised / (raised + kHalfWay);
}

/// Each channel by itself turns bright colours white, as film does; the brightest alone keeps neon coloured.
inline float3 tone_map(float3 light) {
    const float peak = max(max_lane(light), 1e-8f);
    const float3 spilled = lerp(light, float3(luminance(light)), 0.04f);
    return lerp(film_response(spilled), light * (film_response(peak) / peak), 0.3f);
}

struct ToneArgs {
    Ptr<const float> gain;
    Texture2D<float3> radiance;
    Texture2D<float3> bloom;
    RWTexture2D<float3> picture;
    float bloom_share;
    uint2 radiance_size;
    uint2 picture_size;
};

SL_COMPUTE(8, 8, 1) inline void finish_picture(const ToneArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.picture_size)) return;
    const float2 uv = centre_uv(pixel, args.picture_size);
    float3 light = args.radiance_size == args.picture_size ? args.radiance.load(pixel)
                                                           : sample_sharp(args.radiance, args.radiance_size, uv);
    if (args.bloom_share > 0.0f) light = lerp(light, args.bloom.sample(kLinearClamp, uv), args.bloom_share);
    // Half a step of noise keeps bands out of the sky.
    const float dither = (pixel_noise(pixel, 0u) - 0.5f) / 255.0f;
    args.picture.store(pixel, linear_to_srgb(tone_map(light * *args.gain)) + dither);
}

}  // namespace sprawl::render
