// The sky's radiance, in cd/m². The GPU draws it into a table, and the CPU samples it for ambient light and exposure.
// Coefficients are from Hillaire, "A scalable and production ready sky and atmosphere rendering technique" (2020).
#pragma once

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr float kSunLux = 120000.0f;
constexpr float kEarthRadius = 6360.0f;  // This file measures in kilometres.
constexpr float kAirHeight = 8.0f;
constexpr float kDustHeight = 1.2f;
constexpr float3 kAirScattering = float3(0.005802f, 0.013558f, 0.0331f);
constexpr float kDustScattering = 0.012f;
constexpr float kDustExtinction = 1.1f * kDustScattering;
constexpr float3 kOzoneAbsorption = float3(0.00065f, 0.001881f, 0.000085f);
constexpr float kOzoneBottom = 17.5f;
constexpr float kOzoneTop = 32.5f;
constexpr float kTopOfAir = 70.0f;

/// Where a ray enters and leaves the sphere at the altitude `shell`. Neither is behind it, and both are 0 if it misses.
inline float2 shell_crossings(float altitude, float cos_zenith, float shell) {
    const float rise = (kEarthRadius + altitude) * cos_zenith;
    const float half_chord2 = (shell - altitude) * (2.0f * kEarthRadius + shell + altitude) + rise * rise;
    if (half_chord2 < 0.0f) return float2(0.0f);
    return max(float2(-sqrt(half_chord2), sqrt(half_chord2)) - rise, 0.0f);
}

/// The sea-level kilometres of a gas that a ray crosses on its way out: an approximation of Chapman's function.
inline float gas_crossed(float scale_height, float altitude, float cos_zenith) {
    const float level = sqrt(0.5f * kPi * (kEarthRadius + altitude) / scale_height);
    const float upwards = level / ((level - 1.0f) * abs(cos_zenith) + 1.0f) * exp(-altitude / scale_height);
    if (cos_zenith >= 0.0f) return scale_height * upwards;
    const float lowest = (kEarthRadius + altitude) * sqrt(1.0f - cos_zenith * cos_zenith) - kEarthRadius;
    return scale_height * (2.0f * level * exp(min(-lowest / scale_height, 20.0f)) - upwards);
}

inline float3 extinction_of(float air, float dust, float ozone) {
    return kAirScattering * air + kDustExtinction * dust + kOzoneAbsorption * ozone;
}

inline float3 transmittance_to_space(float altitude, float cos_zenith) {
    const float2 ozone =
        shell_crossings(altitude, cos_zenith, kOzoneTop) - shell_crossings(altitude, cos_zenith, kOzoneBottom);
    return exp(-extinction_of(gas_crossed(kAirHeight, altitude, cos_zenith),
                              gas_crossed(kDustHeight, altitude, cos_zenith), ozone.y - ozone.x));
}

/// Henyey and Greenstein's phase function.
inline float forward_phase(float cos_angle, float forwardness) {
    const float spread = 1.0f + forwardness * forwardness - 2.0f * forwardness * cos_angle;
    return (1.0f - forwardness * forwardness) / (4.0f * kPi * spread * sqrt(spread));
}

constexpr uint kAirSteps = 16;

struct AirStep {
    float altitude;
    float cos_sun;
    float3 sunlight;  ///< The share that gets here.
    float3 by_gas;    ///< The share of the light here that scatters, and would reach the ray's start.
    float3 by_dust;
};

/// A ray up to space or down to the ground, in steps that lengthen as they go.
struct AirRay {
    float3 start;  ///< From the Earth's centre.
    float3 direction;
    float reach;
    bool meets_ground;
    float3 through;  ///< The transmittance of the steps so far.

    AirStep cross(uint step, float3 to_sun) {
        const float share = (float(step) + 0.5f) / float(kAirSteps);
        const float3 place = start + direction * (reach * share * share);
        const float altitude = max(length(place) - kEarthRadius, 0.0f);
        const float air = exp(-altitude / kAirHeight);
        const float dust = exp(-altitude / kDustHeight);
        const float3 extinction =
            extinction_of(air, dust, altitude > kOzoneBottom && altitude < kOzoneTop ? 1.0f : 0.0f);
        const float3 passes = exp(extinction * (-reach * 2.0f * share / float(kAirSteps)));
        const float3 seen = through * (1.0f - passes) / extinction;
        through *= passes;
        const float cos_sun = dot(normalize(place), to_sun);
        return {altitude, cos_sun, transmittance_to_space(altitude, cos_sun), seen * kAirScattering * air,
                seen * (kDustScattering * dust)};
    }
};

inline AirRay make_air_ray(float altitude, float3 direction) {
    const float to_ground = shell_crossings(altitude, direction.y, 0.0f).x;
    const float reach = to_ground > 0.0f ? to_ground : shell_crossings(altitude, direction.y, kTopOfAir).y;
    return {float3(0.0f, kEarthRadius + altitude, 0.0f), direction, reach, to_ground > 0.0f, float3(1.0f)};
}

/// Atmosphere::glow is spaced evenly in the square roots of the altitude and of the sun's cosine.
constexpr float kHighestGlow = 45.0f;
constexpr float kLowestGlowRoot = -0.6f;

inline float3 multiple_scattering(const Atmosphere& atmosphere, float altitude, float cos_sun) {
    const float root = sign(cos_sun) * sqrt(abs(cos_sun));
    const float2 share = clamp(
        float2((root - kLowestGlowRoot) / (1.0f - kLowestGlowRoot), sqrt(altitude / kHighestGlow)), 0.0f, 0.9999f);
    const float2 place = share * float2(float(kGlowAngles - 1u), float(kGlowAltitudes - 1u));
    const uint low = uint(place.y) * kGlowAngles + uint(place.x);
    const uint high = low + kGlowAngles;
    return exp2(lerp(lerp(atmosphere.glow[low], atmosphere.glow[low + 1u], frac(place.x)),
                     lerp(atmosphere.glow[high], atmosphere.glow[high + 1u], frac(place.x)), frac(place.y)));
}

/// For a direction above the horizon.
inline float3 clear_sky(const Atmosphere& atmosphere, float3 direction) {
    const float cos_angle = dot(direction, atmosphere.to_sun);
    const float gas_phase = 3.0f / (16.0f * kPi) * (1.0f + cos_angle * cos_angle);
    const float dust_phase = forward_phase(cos_angle, 0.76f);
    AirRay ray = make_air_ray(0.1f, direction);
    float3 radiance = float3(0.0f);
    for (uint step = 0; step < kAirSteps; ++step) {
        const AirStep air = ray.cross(step, atmosphere.to_sun);
        const float3 glow = multiple_scattering(atmosphere, air.altitude, air.cos_sun);
        radiance += air.by_gas * (air.sunlight * gas_phase + glow) + air.by_dust * (air.sunlight * dust_phase + glow);
    }
    return radiance * kSunLux;
}

/// The city's own light, thrown back by the air. It is all that is left at night, and is brighter under cloud.
inline float3 city_glow(float overcast, float3 direction) {
    const float low = exp(-4.5f * max(direction.y, 0.0f));
    const float3 horizon = lerp(float3(0.6f, 0.33f, 0.38f), float3(0.2f, 0.42f, 0.62f), 0.5f + 0.5f * direction.x);
    return lerp(float3(0.03f, 0.07f, 0.16f), horizon, low) * (1.0f + 1.5f * overcast);
}

/// What sunlit clouds add to the mean radiance of a fair sky, for each lux of sun. It keeps the shade from being blue.
constexpr float kMeanCloudLight = 0.032f;

/// The pale band of damp air that lies under a clear sky, lit by the sun and by the ground.
inline float3 horizon_haze(float3 to_sun, float3 direction) {
    const float3 sunlight = transmittance_to_space(1.0f, to_sun.y) * (kSunLux * sqrt(max(to_sun.y, 0.0f)));
    return sunlight * float3(0.058f, 0.082f, 0.135f) * exp(-5.0f * max(direction.y, 0.0f));
}

inline float3 sky_radiance(const Atmosphere& atmosphere, float3 direction) {
    float3 radiance = clear_sky(atmosphere, direction) + horizon_haze(atmosphere.to_sun, direction);
    if (atmosphere.overcast > 0.0f) {
        const float3 above_cloud =
            transmittance_to_space(12.0f, atmosphere.to_sun.y) * max(atmosphere.to_sun.y + 0.04f, 0.0f);
        // After sunset the blue twilight is all that lights the cloud.
        const float3 cloud = (float3(0.92f, 0.98f, 1.07f) * (luminance(above_cloud) * 0.05f) +
                              multiple_scattering(atmosphere, 2.0f, atmosphere.to_sun.y) * 0.2f) *
                             (kSunLux * (0.75f + 0.4f * max(direction.y, 0.0f)));
        radiance = lerp(radiance, cloud, atmosphere.overcast);
    }
    return radiance + city_glow(atmosphere.overcast, direction);
}

}  // namespace sprawl::render
