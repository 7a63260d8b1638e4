// The light that comes from all round a point, where nothing better is known.
#pragma once

#include <sprawl/render/common/noise.h>
#include <sprawl/render/lighting/brdf.h>
#include <sprawl/render/sky/sky_table_shader.h>

namespace sprawl::render {

constexpr float kRoughestTraced = 0.42f;

inline float3 ambient_towards(FramePtr frame, float3 direction) {
    return frame->daylight.ambient[direction.x >= 0.0f ? 0 : 1] * (direction.x * direction.x) +
           frame->daylight.ambient[direction.y >= 0.0f ? 2 : 3] * (direction.y * direction.y) +
           frame->daylight.ambient[direction.z >= 0.0f ? 4 : 5] * (direction.z * direction.z);
}

/// Lamplight that the streets throw up the lower storeys.
inline float3 street_glow(FramePtr frame, float3 normal, float3 position) {
    constexpr float3 kRadiance = float3(1.15f, 0.8f, 0.62f);
    constexpr float kHalfHeight = 45.0f;
    const float height = max(position.y + frame->camera.pattern_origin.y, 0.0f);
    return kRadiance * (frame->daylight.night * frame->daylight.exposure * (0.55f - 0.45f * normal.y) /
                        (1.0f + height / kHalfHeight));
}

/// What a surface mirrors: the sky, above a ragged skyline that stands for the city and sinks as the point rises.
inline float3 surroundings(FramePtr frame, Texture2D<float3> sky, const Reflector& reflector, float3 position) {
    const float3 mirrored = reflect(-reflector.to_eye, reflector.normal);
    const float3 blurred =
        ambient_towards(frame, normalize(lerp(mirrored, reflector.normal, 0.5f * reflector.roughness)));
    if (reflector.roughness > 0.6f) return blurred;
    const float4 tower =
        four_units(scramble(13u, int2(floor(normalize(float2(mirrored.x, mirrored.z) + 1e-6f) * 7.0f))));
    const float is_wall = 1.0f - abs(reflector.normal.y);
    const float height = position.y + frame->camera.pattern_origin.y;
    const float skyline = max(is_wall * (tower.x * tower.x * 110.0f + 25.0f - height) / 220.0f, -0.02f);
    const float edge = 0.01f + reflector.roughness * reflector.roughness * 2.0f;
    const float3 city = frame->daylight.ambient[3] * (0.5f + 1.1f * tower.y) + frame->daylight.ambient[2] * 0.12f;
    const float3 sharp = lerp(city, sky_towards(sky, mirrored), smoothstep(-edge, edge, mirrored.y - skyline));
    return lerp(sharp, blurred, smoothstep(0.2f, 0.6f, reflector.roughness));
}

}  // namespace sprawl::render
