// The light that comes from all round a point, where nothing better is known.
#pragma once

#include <sprawl/render/detail/common/brdf.h>
#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/sky/sky_tables.h>

namespace sprawl::render {

constexpr float kRoughestTraced = 0.42f;

inline Reflector make_reflector(const SkyTables<Texture2D>& sky, const Surface& surface, float3 to_eye) {
    return make_reflector(surface, to_eye, lobe_albedo_from(sky.lobes, facing_of(surface, to_eye), surface.roughness));
}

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

/// The mean radiance that a surface sees, in a city that is only guessed at.
inline float3 estimated_ambient(FramePtr frame, float3 normal, float3 position) {
    if (frame->has_bounce == 0u) return frame->daylight.sky_light * (0.5f + 0.5f * normal.y);
    return ambient_towards(frame, normal) + street_glow(frame, normal, position);
}

/// A surface that gets far less light than the estimate is indoors, and mirrors that much less of the surroundings.
inline float unsheltered_share(float3 ambient, float3 estimate) {
    return saturate((2.0f * sum_lanes(ambient) + 1e-20f) / (sum_lanes(estimate) + 1e-20f));
}

/// What rays found for each pixel. An image that the frame does not have is format::kNoTexture.
struct TracedLight {
    Texture2D<float3> ambient;
    Texture2D<float> sunlit;

    float3 ambient_or(int2 pixel, float3 estimate) const {
        return ambient.index == format::kNoTexture ? estimate : ambient.load(pixel);
    }
    /// Negative where no ray was traced.
    float sunlit_at(int2 pixel) const { return sunlit.index == format::kNoTexture ? -1.0f : sunlit.load(pixel); }
};

/// What a surface mirrors: the environment, behind a ragged skyline that stands for the city and sinks as the point
/// rises.
inline float3 surroundings(FramePtr frame, const SkyTables<Texture2D>& sky, const Reflector& reflector,
                           float3 position) {
    const float alpha = reflector.roughness * reflector.roughness;
    // A rough lobe leans from the mirror's direction towards the normal.
    const float3 mirrored =
        normalize(lerp(reflect(-reflector.to_eye, reflector.normal), reflector.normal, 0.9f * alpha));
    const float3 open = environment_towards(frame, sky, mirrored, reflector.roughness);
    const float height = position.y + frame->camera.pattern_origin.y;
    const float in_city = smoothstep(0.7f, 0.4f, reflector.roughness) * saturate(2.0f - height / 150.0f);
    if (in_city == 0.0f) return open;
    const float4 tower =
        four_units(scramble(13u, int2(floor(normalize(float2(mirrored.x, mirrored.z) + 1e-6f) * 7.0f))));
    const float2 sharp = lerp(float2(tower.x, tower.y), float2(0.55f), smoothstep(0.15f, 0.4f, reflector.roughness));
    const float is_wall = 1.0f - abs(reflector.normal.y);
    const float skyline = max(is_wall * (sharp.x * sharp.x * 110.0f + 25.0f - height) / 220.0f, -0.02f);
    const float edge = 0.01f + 2.0f * alpha;
    const float3 city = frame->daylight.ambient[3] * (0.5f + 1.1f * sharp.y) + frame->daylight.sky_light * 0.12f;
    return lerp(open, city, in_city * smoothstep(edge, -edge, mirrored.y - skyline));
}

}  // namespace sprawl::render
