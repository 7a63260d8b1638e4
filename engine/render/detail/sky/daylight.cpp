#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/daylight.h>
#include <sprawl/render/detail/sky/multiple_scattering.h>

#include <array>
#include <utility>

namespace sprawl::render {
namespace {

struct WeatherTraits {
    float overcast;
    float haze;
    float mist;
    float halo;
    float wetness;
};

/// By scene::Weather.
constexpr std::array<WeatherTraits, 3> kWeathers{
    {{0.0f, 0.0001f, 0.0002f, 6.0f, 0.0f}, {1.0f, 0.0005f, 0.0013f, 3.5f, 1.0f}, {1.0f, 0.005f, 0.005f, 0.0f, 0.0f}}};

constexpr std::array<float3, 6> kAxes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// Several times a real full moon, which street lamps would drown.
constexpr float3 kMoonLux{1.0f, 1.35f, 2.1f};
/// What the eye adapts to when the sky is dark: the light under street lamps.
constexpr float kNightLux = 24.0f;
constexpr float3 kCityAlbedo{0.2f, 0.185f, 0.165f};

void add_sky_light(DaylightData& daylight) {
    constexpr uint kSamples = 48;
    for (uint index = 0; index < kSamples; ++index) {
        const float2 point = even_point(index, kSamples);
        const float3 direction = direction_at(point.y, 2 * kPi * point.x);
        const float3 radiance = sky_radiance(daylight.atmosphere, direction);
        for (std::size_t side = 0; side < kAxes.size(); ++side) {
            daylight.ambient[side] += radiance * (max(dot(direction, kAxes[side]), 0.0f) * 2.0f / kSamples);
        }
    }
}

/// Light that the city throws back. Streets fill the lower half of the sphere, and walls hide some of the sky: being
/// sunlit, they are what keeps the shade from being as blue as the sky.
void add_bounced_light(float3 ground_illuminance, DaylightData& daylight) {
    constexpr float3 kWallAlbedo{0.4f, 0.32f, 0.23f};
    const float3 from_lamps = float3(10.0f, 8.0f, 7.5f) * daylight.night;
    const float3 streets = (ground_illuminance * 0.6f + from_lamps) * kCityAlbedo / kPi;
    const float hidden_sky = 0.45f * (1.0f - daylight.night) * (1.0f - 0.6f * daylight.atmosphere.overcast);
    for (std::size_t side = 0; side < kAxes.size(); ++side) {
        const float up = kAxes[side].y;
        // A wall with its back to the sun faces those that are in it.
        const float sunlit = 0.17f * (1.0f - dot(kAxes[side] * float3(1, 0, 1), daylight.to_light));
        const float3 walls = (daylight.illuminance * (sunlit / kPi) + daylight.sky_light * 0.4f) * kWallAlbedo;
        const float3 clouds = daylight.illuminance * (kMeanCloudLight * (0.5f + 0.5f * up));
        daylight.ambient[side] = lerp(daylight.ambient[side] + clouds, walls * (0.5f + 0.5f * up), hidden_sky) +
                                 streets * (0.6f - 0.4f * up);
    }
}

}  // namespace

float3 sun_direction(float hour) {
    constexpr float kLatitude = radians(52.0f);
    constexpr float kDeclination = radians(8.0f);
    const float angle = (hour - 12.0f) * (kPi / 12.0f);
    const float towards_equator = cos(kDeclination) * cos(angle);
    return {-cos(kDeclination) * sin(angle), sin(kLatitude) * sin(kDeclination) + cos(kLatitude) * towards_equator,
            sin(kLatitude) * towards_equator - cos(kLatitude) * sin(kDeclination)};
}

DaylightData make_daylight(float hour, scene::Weather weather, bool has_haze) {
    const WeatherTraits& traits = kWeathers[std::to_underlying(weather)];
    const float3 to_sun = sun_direction(hour);
    DaylightData daylight{.atmosphere = glowing_atmosphere(),
                          .night = smoothstep(0.09f, -0.02f, to_sun.y - 0.05f * traits.overcast),
                          .wetness = traits.wetness};
    daylight.atmosphere.to_sun = to_sun;
    daylight.atmosphere.overcast = traits.overcast;
    daylight.atmosphere.halo = traits.halo;
    if (has_haze) {
        daylight.atmosphere.haze = traits.haze;
        daylight.atmosphere.mist = traits.mist * lerp(0.3f, 1.0f, daylight.night);
    }

    // The moon is always full, so it stands where the sun did twelve hours before. Each fades out at the horizon.
    const bool is_day = to_sun.y > 0;
    daylight.to_light = is_day ? to_sun : sun_direction(hour + 12.0f);
    const float3 clear_lux = is_day
                                 ? transmittance_to_space(0.1f, to_sun.y) * kSunLux * smoothstep(0.0f, 0.015f, to_sun.y)
                                 : kMoonLux * smoothstep(0.0f, -0.15f, to_sun.y);
    daylight.illuminance = clear_lux * (1.0f - traits.overcast);

    add_sky_light(daylight);
    daylight.sky_light = daylight.ambient[2];
    const float3 ground_illuminance = daylight.illuminance * daylight.to_light.y + daylight.sky_light * kPi;
    add_bounced_light(ground_illuminance, daylight);

    // Metered between the ground and a wall in the sun. Eyes adapt only in part, so dim scenes stay dimmer.
    const float lux = luminance(ground_illuminance + daylight.illuminance * (0.35f * (1.0f - daylight.to_light.y)));
    const float by_day = lerp(0.4f, 1.5f, smoothstep(7.0f, 16.5f, log2(lux)));
    daylight.exposure = kPi / (lux / by_day + kNightLux);
    daylight.illuminance *= daylight.exposure;
    daylight.sky_light *= daylight.exposure;
    // Light that has scattered more than once is what makes distance blue.
    daylight.air_light =
        daylight.sky_light + daylight.illuminance * daylight.to_light.y * float3(0.008f, 0.028f, 0.062f);
    for (float3& side : daylight.ambient) side *= daylight.exposure;
    return daylight;
}

}  // namespace sprawl::render
