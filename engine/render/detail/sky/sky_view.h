// The sky as the eye sees it, with its sun, moon, stars and clouds.
#pragma once

#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/clouds.h>
#include <sprawl/render/detail/sky/plain.h>
#include <sprawl/render/detail/sky/sky_tables.h>

namespace sprawl::render {

inline float3 stars(float3 direction) {
    const float2 place = format::to_octahedron(direction) * 160.0f;
    const float4 star = four_units(scramble(9u, int2(floor(place))));
    const float near = saturate(1.0f - 7.0f * distance(frac(place), 0.2f + 0.6f * float2(star.x, star.y)));
    return star.z > 0.985f ? float3(0.8f, 0.9f, 1.0f) * (near * star.w * direction.y) : float3(0.0f);
}

/// Lays the clouds over `sky`, the radiance behind them. `jitter`, from 0 to 1, moves their slices for TAA to average.
inline float3 under_clouds(FramePtr frame, float3 sky, float3 direction, float jitter) {
    if (direction.y <= 0.0f) return sky;
    const float overcast = frame->daylight.atmosphere.overcast;
    const float3 to_light = frame->daylight.to_light;
    const float3 illuminance = frame->daylight.illuminance;
    const float cos_angle = dot(direction, to_light);
    const float night = frame->daylight.night;
    const CloudView cloud = look_at_clouds(direction, normalize(lerp(to_light, float3(0.0f, 1.0f, 0.0f), overcast)),
                                           lerp(-0.1f, 0.06f, overcast), frame->seconds, jitter);
    // A cloud is high enough to see the sun for a while after the streets have lost it.
    const float3 to_sun = frame->daylight.atmosphere.to_sun;
    const float3 sunlight = transmittance_to_space(2.5f, to_sun.y) * (kSunLux * frame->daylight.exposure) +
                            (to_sun.y > 0.0f ? float3(0.0f) : illuminance);
    const float sunlit = lerp(0.045f, 0.27f + 0.3f * forward_phase(cos_angle, 0.6f), cloud.sunlit) *
                         lerp(0.4f, 1.0f, saturate(2.0f * to_light.y));
    const float3 from_city = city_glow(1.0f, direction * float3(1.0f, 0.25f, 1.0f)) * frame->daylight.exposure;
    const float3 fair_cloud = frame->daylight.sky_light * (0.9f + 0.6f * cloud.height) + sunlight * sunlit +
                              from_city * (0.35f * (1.0f - cloud.height));
    // Under an overcast the low cloud is what stands out: dark by day, and lit from the streets at night.
    const float3 scud = lerp(sky * lerp(0.68f, 1.05f, cloud.sunlit),
                             lerp(sky, from_city, 0.55f) * lerp(1.45f, 0.5f, sqrt(cloud.sunlit)), night * night);
    return lerp(sky, lerp(fair_cloud, scud, overcast), cloud.cover * smoothstep(0.0f, 0.12f, direction.y));
}

/// For a direction above the horizon.
inline float3 visible_sky(FramePtr frame, Texture2D<float3> table, float3 direction, float jitter) {
    const float3 sky = sky_towards(table, direction);
    const float3 disc = frame->daylight.illuminance *
                        (40.0f * smoothstep(0.99990f, 0.99994f, dot(direction, frame->daylight.to_light)));
    const float3 lights = disc + stars(direction) * smoothstep(0.03f, 0.01f, luminance(sky));
    return under_clouds(frame, sky + lights * (1.0f - frame->daylight.atmosphere.overcast), direction, jitter);
}

}  // namespace sprawl::render
