#include "stage.h"

#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/clouds.h>
#include <sprawl/render/detail/sky/daylight.h>

namespace sprawl::test {
namespace {

using Environment = DeviceTest;

render::DaylightData clear_at(float hour) { return render::make_daylight(hour, scene::Weather::clear, false); }

TEST(Daylight, TheSunRisesInTheEastAndStandsInTheSouthAtNoon) {
    EXPECT_GT(render::sun_direction(7).x, 0.8f);
    EXPECT_LT(render::sun_direction(0).y, 0);
    const float3 noon = render::sun_direction(12);
    EXPECT_NEAR(asin(noon.y), radians(90.0f - 52.0f + 8.0f), 1e-5f);
    EXPECT_GT(noon.z, 0);
}

TEST(Daylight, NoonIsAboutAHundredThousandLuxAndEveryHourIsFinite) {
    const render::DaylightData noon = render::make_daylight(12, scene::Weather::clear, true);
    EXPECT_NEAR(noon.illuminance.y / noon.exposure, 100000, 15000);
    EXPECT_GT(noon.sky_light.z, 2 * noon.sky_light.x);
    for (const scene::Weather weather : {scene::Weather::clear, scene::Weather::rain, scene::Weather::fog}) {
        for (int quarter = 0; quarter <= 96; ++quarter) {
            const render::DaylightData light = render::make_daylight(float(quarter) / 4, weather, true);
            const float brightness = light.ambient[2].y + light.illuminance.y;
            ASSERT_TRUE(brightness > 0.01f && brightness < 12) << "at " << float(quarter) / 4 << ": " << brightness;
        }
    }
}

TEST(Atmosphere, TransmittanceMatchesASumAlongTheRay) {
    for (const float altitude : {0.1f, 10.0f}) {
        for (const float up : {1.0f, 0.5f, 0.1f, 0.0f}) {
            constexpr double kStride = 0.05;
            const double start = 6360.0 + altitude;
            float3 depth{};
            for (double along = kStride / 2; along < 1200; along += kStride) {
                const auto height = float(std::sqrt(start * start + along * (along + 2 * start * up)) - 6360);
                depth +=
                    render::extinction_of(exp(-height / 8), exp(-height / 1.2f), height > 17.5f && height < 32.5f) *
                    float(kStride);
            }
            const float3 ratio = -log(render::transmittance_to_space(altitude, up)) / depth;
            // The closed form errs most a few degrees above the horizon.
            EXPECT_LT(max_lane(abs(ratio - 1.0f)), up == 0.1f ? 0.2f : 0.04f) << altitude << ", " << up;
        }
    }
}

TEST(Atmosphere, SunsetIsRedAndTwilightIsBlueAndFades) {
    const render::Atmosphere sunset = clear_at(18.6f).atmosphere;
    const float3 glare = render::clear_sky(sunset, normalize(sunset.to_sun + float3(0, 0.03f, 0)));
    EXPECT_GT(glare.x, 3 * glare.z);
    float before = 1e9f;
    for (const float hour : {18.7f, 19.0f, 19.3f}) {
        const float3 zenith = render::clear_sky(clear_at(hour).atmosphere, {0, 1, 0});
        EXPECT_GT(zenith.z, 1.3f * zenith.x) << hour;
        EXPECT_LT(zenith.y, before / 2) << hour;
        before = zenith.y;
    }
    // Clear skies at the end of civil twilight measure a few tenths of a cd/m² overhead.
    const float civil = render::clear_sky(clear_at(19.23f).atmosphere, {0, 1, 0}).y;
    EXPECT_TRUE(civil > 0.1f && civil < 3) << civil;
}

TEST(Atmosphere, TheNoonHorizonIsPaleBlueAndBrighterThanTheZenith) {
    const render::Atmosphere noon = clear_at(12).atmosphere;
    const float3 horizon = render::sky_radiance(noon, normalize(float3(0, 0.03f, -1)));
    EXPECT_GT(horizon.y, 3 * render::sky_radiance(noon, normalize(float3(0, 1, -0.5f))).y);
    EXPECT_TRUE(horizon.z > 1.2f * horizon.x && horizon.z < 2.2f * horizon.x) << horizon.z / horizon.x;
}

TEST(Clouds, CoverSomeOfAFairSkyAreLitOnTheSunsSideAndDrift) {
    constexpr uint kRays = 4000;
    const float3 to_sun = normalize(float3(0, 0.4f, 1));
    float cover = 0, moved = 0;
    float2 facing{}, backlit{};
    for (uint index = 0; index < kRays; ++index) {
        const float2 point = render::even_point(index, kRays);
        const float3 direction = render::direction_at(0.1f + 0.4f * point.y, 2 * kPi * point.x);
        const render::CloudView cloud = render::look_at_clouds(direction, to_sun, -0.08f, 0, 0.5f);
        cover += cloud.cover / kRays;
        moved += abs(render::look_at_clouds(direction, to_sun, -0.08f, 60, 0.5f).cover - cloud.cover) / kRays;
        (direction.z < 0 ? facing : backlit) += float2(cloud.sunlit, 1) * cloud.cover;
    }
    EXPECT_TRUE(cover > 0.15f && cover < 0.7f) << cover;
    EXPECT_GT(moved, 0.1f);
    EXPECT_GT(facing.x / facing.y, 1.3f * backlit.x / backlit.y);
}

TEST(Clouds, ShadeSomeOfTheFarLandAndNeverTheEye) {
    render::FrameData frame{.daylight = clear_at(12)};
    const auto shaded_share = [&](float metres) {
        float share = 0;
        for (int step = 0; step < 360; ++step) {
            const float3 position = float3(cos(radians(float(step))), 0, sin(radians(float(step)))) * metres;
            share += render::through_clouds(render::FramePtr{&frame}, position) < 0.5f ? 1.0f / 360 : 0;
        }
        return share;
    };
    EXPECT_EQ(shaded_share(300), 0);
    EXPECT_GT(shaded_share(3000), 0.15f);
    EXPECT_LT(shaded_share(3000), 0.6f);
}

/// The sky and the ground, weighted by GGX as a surface that is seen head-on weights them.
float3 environment_by_brute_force(const render::DaylightData& day, float3 normal, float roughness) {
    constexpr uint kDirections = 20000;
    const float alpha2 = pow(roughness, 4.0f);
    float4 sum{};
    for (uint index = 0; index < kDirections; ++index) {
        const float2 point = render::even_point(index, kDirections);
        const float3 direction = render::direction_at(2 * point.y - 1, 2 * kPi * point.x);
        const float cosine = dot(direction, normal);
        if (cosine <= 0) continue;
        const float weight = cosine / pow((1 + cosine) / 2 * (alpha2 - 1) + 1, 2.0f);
        sum += float4(direction.y < 0 ? day.ambient[3] / day.exposure : render::sky_radiance(day.atmosphere, direction),
                      1) *
               weight;
    }
    return float3(sum.xyz) / sum.w;
}

TEST_F(Environment, AWhiteMetalMirrorsTheIntegralOfTheTwilight) {
    constexpr float kHour = 18.8f;
    Stage stage;
    stage.snapshot.environment.hour = kHour;
    for (const float3 normal : {normalize(float3(-1, 0.3f, -0.3f)), normalize(float3(0.5f, 1, 0.2f))}) {
        for (const float roughness : {0.2f, 0.4f, 0.7f, 1.0f}) {
            const float3 right = normalize(cross(float3(0, 1, 0), normal));
            const auto plate = stage.add(rectangle(-normal * 2.0f, right, cross(normal, right)),
                                         {.metallic = 1, .roughness = roughness}, {.position = at(0, 1000, 0)});
            stage.look({0, 1000, 0}, -normal);
            const float3 ratio = stage.draw(render::Layer::hdr).rgb(32, 24) /
                                 environment_by_brute_force(clear_at(kHour), normal, roughness);
            // 0.7 lies between two of the map's levels.
            EXPECT_LT(max_lane(abs(ratio - 1.0f)), roughness == 0.7f ? 0.12f : 0.08f) << normal.y << ", " << roughness;
            stage.scene.remove_instance(plate);
        }
    }
}

}  // namespace
}  // namespace sprawl::test
