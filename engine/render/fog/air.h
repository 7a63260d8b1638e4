// The air of the city: two layers of white droplets that thin with height.
#pragma once

#include <sprawl/render/sky/atmosphere.h>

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

/// Droplets scatter most light onwards, and the rest evenly.
inline float droplet_phase(float cos_angle) { return lerp(1.0f / (4.0f * kPi), forward_phase(cos_angle, 0.6f), 0.4f); }

}  // namespace sprawl::render
