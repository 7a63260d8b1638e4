// From light to the picture's bytes.
#pragma once

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/post/local_exposure_shader.h>
#include <sprawl/render/placeholders/slots.h>

namespace sprawl::render {

/// An S in the logarithm of light: 0.18 stays 0.18, and 1 is never quite reached.
template <class T>
T film_response(T light) {
    constexpr float kContrast = 1.38f;
    constexpr float kSparkle = 0.9f;     // Steepens the highlights, so that sunlit stone nears white.
    constexpr float kHalfWay = 0.4966f;  // `raised` at 0.18, times (1 - 0.18) / 0.18
    const T raised = pow(max(light, 1e-8f), kContrast) * (1.0f + kSparkle * min(light, 1.0f));
    return raised / (raised + kHalfWay);
}

/// Each channel by itself turns bright colours white, as film does; the brightest alone keeps neon coloured.
inline float3 tone_map(float3 light) {
    const float peak = max(max_lane(light), 1e-8f);
    // The brighter a light, the more it spills into the other channels, so a tube has a pale core in its glow.
    const float3 spilled = lerp(light, float3(luminance(light)), 0.04f + 0.3f * smoothstep(1.5f, 9.0f, peak));
    return lerp(film_response(spilled), light * (film_response(peak) / peak), 0.3f);
}

/// The look of the hour, which leaves mid grey where it is. By day contrast rises and sunlight warms. At night the
/// shadows cool, and are lifted as a print's are.
inline float3 grade(float3 light, float night) {
    const float grey = max(luminance(light), 1e-8f);
    const float3 saturated = pow(max(light / grey, 1e-6f), 1.08f);
    const float3 shadow_tint = lerp(float3(1.15f, 1.0f, 0.8f), float3(0.86f, 1.03f, 1.12f), night);
    const float3 tinted = saturated * lerp(float3(1.0f), shadow_tint, 1.0f / (1.0f + grey * 25.0f)) *
                          lerp(float3(1.0f), float3(1.06f, 1.0f, 0.92f), smoothstep(0.18f, 0.8f, grey));
    return tinted * (0.18f * pow(grey / 0.18f, lerp(1.04f, 1.06f, night)) / max(luminance(tinted), 1e-8f));
}

inline float3 ToneSlot::map(const ToneInput& input) {
    return tone_map(grade(input.light, input.frame->daylight.night));
}

/// The tone table is a cube over the logarithms of red, green and blue, with its blue slices side by side.
constexpr uint kToneSide = 32;
constexpr float kToneToe = 1.0f / 256.0f;
constexpr float kToneStops = 15.0f;

struct ToneTableArgs {
    FramePtr frame;
    RWTexture2D<float3> table;
};

template <class Tone>
void draw_tone_table_with(const ToneTableArgs& args) {
    const float3 cell = float3(uint3(thread_id().x % kToneSide, thread_id().y, thread_id().x / kToneSide));
    const float3 light = (exp2(cell * (kToneStops / float(kToneSide - 1u))) - 1.0f) * kToneToe;
    args.table.store(this_pixel(), linear_to_srgb(saturate(Tone::map({args.frame, light}))));
}

SL_COMPUTE(8, 8, 1) inline void draw_tone_table(const ToneTableArgs& args) { draw_tone_table_with<ToneSlot>(args); }

inline float3 look_up_tone(Texture2D<float3> table, float3 light) {
    constexpr float kSide = float(kToneSide);
    const float3 cell = min(log2(max(light, 0.0f) / kToneToe + 1.0f) / kToneStops, 0.9999f) * (kSide - 1.0f);
    const float2 uv = float2((floor(cell.z) * kSide + cell.x + 0.5f) / kSide, cell.y + 0.5f) / kSide;
    return lerp(table.sample(kLinearClamp, uv), table.sample(kLinearClamp, uv + float2(1.0f / kSide, 0.0f)),
                frac(cell.z));
}

struct ToneArgs {
    Ptr<const Exposure> exposure;
    Texture2D<float> local_exposure;
    Texture2D<float3> radiance;
    Texture2D<float3> bloom;
    Texture2D<float3> table;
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
    light *= local_gain(args.local_exposure, args.exposure->metered, uv, light);
    if (args.bloom_share > 0.0f) light = lerp(light, args.bloom.sample(kLinearClamp, uv), args.bloom_share);
    // Half a step of noise keeps bands out of the sky.
    const float dither = (pixel_noise(pixel, 0u) - 0.5f) / 255.0f;
    args.picture.store(pixel, look_up_tone(args.table, light * args.exposure->gain) + dither);
}

}  // namespace sprawl::render
