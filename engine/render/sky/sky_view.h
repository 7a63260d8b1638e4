// The sky as the eye sees it, with its sun, moon, stars and clouds.
#pragma once

#include <sprawl/render/common/noise.h>
#include <sprawl/render/sky/atmosphere.h>
#include <sprawl/render/sky/sky_tables.h>

namespace sprawl::render {

/// How thick the cloud is in a direction above the horizon, from about -0.5 to 0.5.
inline float cloud_thickness(float3 direction, float seconds, float2 shift) {
    const float2 place = float2(direction.x, direction.z) * (64.0f / (direction.y + 0.1f)) + shift +
                         float2(seconds * (kPatternPeriod / 3600.0f), 0.0f);
    const float4 broad = value_noise(place, 1.0f / 64.0f) - 0.5f;
    const float2 bent = place + float2(broad.y, broad.z) * 30.0f;
    return broad.x * 0.55f + (value_noise(bent, 1.0f / 32.0f).y - 0.5f) * 0.3f +
           (value_noise(bent, 1.0f / 8.0f).z - 0.5f) * 0.14f + (value_noise(bent, 1.0f / 4.0f).w - 0.5f) * 0.07f +
           (value_noise(bent, 1.0f).x - 0.5f) * 0.03f;
}

inline float3 stars(float3 direction) {
    const float2 place = format::to_octahedron(direction) * 160.0f;
    const float4 star = four_units(scramble(9u, int2(floor(place))));
    const float near = saturate(1.0f - 7.0f * distance(frac(place), 0.2f + 0.6f * float2(star.x, star.y)));
    return star.z > 0.985f ? float3(0.8f, 0.9f, 1.0f) * (near * star.w * direction.y) : float3(0.0f);
}

/// For a direction above the horizon.
inline float3 visible_sky(FramePtr frame, Texture2D<float3> table, float3 direction) {
    const float3 sky = sky_towards(table, direction);
    const float overcast = frame->daylight.atmosphere.overcast;
    const float3 to_light = frame->daylight.to_light;
    const float3 illuminance = frame->daylight.illuminance;
    const float cos_angle = dot(direction, to_light);
    const float3 disc = illuminance * (40.0f * smoothstep(0.99990f, 0.99994f, cos_angle));
    const float3 behind =
        sky + (disc + stars(direction) * smoothstep(0.03f, 0.01f, luminance(sky))) * (1.0f - overcast);

    // Where the cloud thins towards the light, its edge is lit.
    const float thickness = cloud_thickness(direction, frame->seconds, float2(0.0f));
    const float sunward = cloud_thickness(direction, frame->seconds, float2(to_light.x, to_light.z) * 7.0f);
    const float lit = saturate(0.6f + 5.0f * (thickness - sunward) - 1.3f * max(thickness - 0.12f, 0.0f));
    const float3 fair_cloud =
        frame->daylight.sky_light * 1.1f + illuminance * (lit * (0.13f + 0.25f * forward_phase(cos_angle, 0.6f)));
    const float3 rain_cloud = sky * (1.0f - 1.5f * thickness * (1.0f - 2.0f * frame->daylight.night));
    const float cover = max(smoothstep(0.04f, 0.2f, thickness), overcast) * smoothstep(0.0f, 0.15f, direction.y);
    return lerp(behind, lerp(fair_cloud, rain_cloud, overcast), cover);
}

/// Open land, which is the backdrop below the horizon.
inline float3 plain_radiance(FramePtr frame) {
    const float3 irradiance =
        frame->daylight.sky_light + frame->daylight.illuminance * (frame->daylight.to_light.y / kPi);
    return irradiance * float3(0.085f, 0.095f, 0.085f);
}

}  // namespace sprawl::render
