// The air of the city: two layers of white droplets that thin with height.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/sky/atmosphere.h>

namespace sprawl::render {

/// The metres in which each layer thins to 1/e.
constexpr float kHazeHeight = 500.0f;
constexpr float kMistHeight = 30.0f;

/// A ray's length in metres of a layer as dense as on the ground. Below a height of 0 it gets no denser.
inline float layer_crossed(float layer_height, float eye_height, float climb, float metres) {
    const float low = max(min(eye_height, eye_height + climb), 0.0f) / layer_height;
    const float span = max(max(eye_height, eye_height + climb), 0.0f) / layer_height - low;
    return metres * exp(-low) * (span > 0.01f ? (1.0f - exp(-span)) / span : 1.0f - 0.5f * span);
}

/// The share of light that comes `metres` to the eye from a direction.
inline float air_transmittance(FramePtr frame, float3 direction, float metres) {
    const float eye_height = frame->camera.pattern_origin.y;
    const float climb = direction.y * metres;
    return exp(-frame->daylight.atmosphere.haze * layer_crossed(kHazeHeight, eye_height, climb, metres) -
               frame->daylight.atmosphere.mist * layer_crossed(kMistHeight, eye_height, climb, metres));
}

/// What the low air throws back of all the lamps and signs that are too far off or too small to be lights. It drifts
/// between the amber of streets and the cold of shop fronts from one district to the next.
inline float3 glow_over_streets(FramePtr frame, float3 direction, float metres) {
    constexpr float kGlowHeight = 85.0f;
    if (frame->daylight.night == 0.0f) return float3(0.0f);
    const float3 eye = frame->camera.pattern_origin;
    const float haze = frame->daylight.atmosphere.haze;
    const float climb = direction.y * metres;
    const float depth = (haze + frame->daylight.atmosphere.mist) * layer_crossed(kGlowHeight, eye.y, climb, metres);
    const float through = exp(-0.5f * haze * layer_crossed(kHazeHeight, eye.y, climb, metres));
    const float3 end = eye + direction * min(metres, 3000.0f);
    const float4 district =
        (value_noise(float2(end.x, end.z), 1.0f / 256.0f) - 0.5f) * saturate(1.5f - metres / 2000.0f);
    const float3 colour =
        lerp(float3(0.85f, 0.36f, 0.2f), float3(0.08f, 0.42f, 0.6f), saturate(0.45f + 1.6f * district.x));
    return colour *
           ((1.0f + district.y) * (1.0f - exp(-depth)) * through * frame->daylight.night * frame->daylight.exposure);
}

/// Droplets scatter most light onwards, and the rest evenly.
inline float droplet_phase(float cos_angle) { return lerp(1.0f / (4.0f * kPi), forward_phase(cos_angle, 0.6f), 0.4f); }

}  // namespace sprawl::render
