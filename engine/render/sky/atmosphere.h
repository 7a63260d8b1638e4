// The sky's radiance, in cd/m². The GPU draws it into a table, and the CPU samples it for ambient light and exposure.
// Coefficients are from Hillaire, "A scalable and production ready sky and atmosphere rendering technique" (2020).
#pragma once

#include <sprawl/render/common/colour.h>
#include <sprawl/render/common/frame_data.h>

namespace sprawl::render {

constexpr float kSunLux = 120000.0f;
constexpr float kEarthRadius = 6360.0f;  // This file measures in kilometres.
constexpr float kAirHeight = 8.0f;
constexpr float kDustHeight = 1.2f;
constexpr float3 kAirScattering = float3(0.005802f, 0.013558f, 0.0331f);
constexpr float kDustScattering = 0.012f;
/// Ozone, spread through the air in the same proportion at every height.
constexpr float3 kOzoneAbsorption = float3(0.00122f, 0.00353f, 0.00016f);

/// The sea-level kilometres of a gas that a ray crosses on its way out: an approximation of Chapman's function.
inline float gas_crossed(float scale_height, float altitude, float cos_zenith) {
    const float level = sqrt(0.5f * kPi * (kEarthRadius + altitude) / scale_height);
    const float upwards = level / ((level - 1.0f) * abs(cos_zenith) + 1.0f) * exp(-altitude / scale_height);
    if (cos_zenith >= 0.0f) return scale_height * upwards;
    const float lowest = (kEarthRadius + altitude) * sqrt(1.0f - cos_zenith * cos_zenith) - kEarthRadius;
    return scale_height * (2.0f * level * exp(min(-lowest / scale_height, 20.0f)) - upwards);
}

inline float3 extinction_of(float air, float dust) {
    return (kAirScattering + kOzoneAbsorption) * air + kDustScattering * 1.1f * dust;
}

inline float3 transmittance_to_space(float altitude, float cos_zenith) {
    return exp(
        -extinction_of(gas_crossed(kAirHeight, altitude, cos_zenith), gas_crossed(kDustHeight, altitude, cos_zenith)));
}

/// Henyey and Greenstein's phase function.
inline float forward_phase(float cos_angle, float forwardness) {
    const float spread = 1.0f + forwardness * forwardness - 2.0f * forwardness * cos_angle;
    return (1.0f - forwardness * forwardness) / (4.0f * kPi * spread * sqrt(spread));
}

/// Sunlight scattered once, and an even glow from the air high above that stands for the later bounces.
inline float3 clear_sky(float3 to_sun, float3 direction) {
    constexpr uint kSteps = 16;
    constexpr float kTop = 60.0f;
    const float rise = kEarthRadius * max(direction.y, 0.0f);
    const float reach = sqrt(rise * rise + kTop * (2.0f * kEarthRadius + kTop)) - rise;
    const float cos_angle = dot(direction, to_sun);
    const float air_phase = 3.0f / (16.0f * kPi) * (1.0f + cos_angle * cos_angle);
    const float dust_phase = forward_phase(cos_angle, 0.76f);
    const float3 glow = transmittance_to_space(30.0f, to_sun.y) * float3(0.4f, 0.62f, 1.0f) *
                        (0.045f * saturate(0.12f + 1.6f * to_sun.y) + 0.0012f);

    float3 radiance = float3(0.0f);
    float3 through = float3(1.0f);
    for (uint index = 0; index < kSteps; ++index) {
        const float share = (float(index) + 0.5f) / float(kSteps);
        const float stride = reach * 2.0f * share / float(kSteps);
        const float3 place = float3(direction.x, max(direction.y, 0.0f), direction.z) * (reach * share * share) +
                             float3(0.0f, kEarthRadius + 0.1f, 0.0f);
        const float altitude = length(place) - kEarthRadius;
        const float air = exp(-altitude / kAirHeight);
        const float dust = exp(-altitude / kDustHeight);
        const float3 sunlight = transmittance_to_space(altitude, dot(normalize(place), to_sun));
        const float3 scattered = kAirScattering * air * (sunlight * air_phase + glow) +
                                 kDustScattering * dust * (sunlight * dust_phase + glow);
        const float3 extinction = extinction_of(air, dust);
        const float3 passes = exp(-extinction * stride);
        radiance += through * scattered * (1.0f - passes) / extinction;
        through *= passes;
    }
    return radiance * kSunLux;
}

/// The city's own light, thrown back by the air. It is all that is left at night, and is brighter under cloud.
inline float3 city_glow(float overcast, float3 direction) {
    const float low = exp(-5.0f * max(direction.y, 0.0f));
    const float3 horizon = lerp(float3(0.62f, 0.3f, 0.46f), float3(0.26f, 0.38f, 0.72f), 0.5f + 0.5f * direction.x);
    return lerp(float3(0.045f, 0.075f, 0.19f), horizon * 0.8f, low) * (1.0f + 0.7f * overcast);
}

inline float3 sky_radiance(const Atmosphere& atmosphere, float3 direction) {
    float3 radiance = clear_sky(atmosphere.to_sun, direction);
    if (atmosphere.overcast > 0.0f) {
        const float3 above_cloud =
            transmittance_to_space(12.0f, atmosphere.to_sun.y) * max(atmosphere.to_sun.y + 0.04f, 0.0f);
        const float3 cloud = float3(0.88f, 0.96f, 1.1f) * luminance(above_cloud) * (0.05f * kSunLux) *
                             (0.75f + 0.4f * max(direction.y, 0.0f));
        radiance = lerp(radiance, cloud, atmosphere.overcast);
    }
    return radiance + city_glow(atmosphere.overcast, direction);
}

}  // namespace sprawl::render
