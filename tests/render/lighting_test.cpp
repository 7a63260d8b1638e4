#include "reference_tracer.h"

#include <sprawl/render/lighting/brdf.h>
#include <sprawl/render/sky/daylight.h>

#include <random>

namespace sprawl::test {
namespace {

using render::Layer;
using Lighting = DeviceTest;

constexpr format::Material kChalk{.base_colour = {0.5f, 0.5f, 0.5f, 1.0f}};

/// Lambert, and the faint lobe of a fully rough dielectric seen and lit from nearly above.
float chalk_radiance(float lux) { return lux * (0.5f + 0.04f / 4) / kPi; }

TEST_F(Lighting, ALampFollowsTheInverseSquareAndItsCone) {
    Stage stage;
    stage.snapshot.environment.hour = 0;
    stage.add(floor_at(0, 100), kChalk);
    stage.look({0, 20, 0}, {0, -1, 0});
    const Picture dark = stage.draw(Layer::hdr);
    for (const float height : {4.0f, 8.0f}) {
        const format::Light lamp{
            .intensity = float3(2000.0f), .range = 100, .cos_inner = 0.9f, .cos_outer = 0.8f, .radius = 0};
        const scene::LightId id = stage.scene.add_light({at(0, height, 0), lamp}).value();
        const Picture lit = stage.draw(Layer::hdr);
        const float expected = chalk_radiance(2000 / (height * height));
        EXPECT_NEAR(lit.middle() - dark.middle(), expected, 0.015f * expected);
        EXPECT_EQ(lit.at(0, 24), dark.at(0, 24));
        stage.scene.remove_light(id);
    }
    EXPECT_EQ(stage.draw(Layer::hdr).values, dark.values);
}

TEST_F(Lighting, EveryPixelGetsEveryLampThatReachesIt) {
    Stage stage{plain_settings({192, 128})};
    stage.snapshot.environment.hour = 0;
    stage.add(floor_at(0, 300), kChalk);
    stage.look({0, 25, 30}, {0, -1, -1});
    const Picture dark = stage.draw(Layer::hdr);

    std::mt19937 random{5};
    std::uniform_real_distribution<float> any{-120, 120};
    std::vector<float3> lamps(2500);
    constexpr float kRange = 4;
    for (float3& lamp : lamps) {
        lamp = {any(random), 1.5f, any(random)};
        ASSERT_TRUE(stage.scene.add_light(
            {at(lamp.x, lamp.y, lamp.z), {.intensity = float3(50.0f), .range = kRange, .radius = 0}}));
    }
    const Picture lit = stage.draw(Layer::hdr);
    for (uint y = 0; y < lit.size.y; y += 3) {
        for (uint x = 0; x < lit.size.x; x += 3) {
            const float3 ray = stage.ray(x, y);
            const float3 point = float3(0, 25, 30) - ray * (25 / ray.y);
            float lux = 0;
            for (const float3 lamp : lamps) {
                const float apart = distance(lamp, point);
                lux += 50 * lamp.y / pow(apart, 3.0f) * max(1 - pow(apart / kRange, 4.0f), 0.0f);
            }
            ASSERT_NEAR(lit.at(x, y) - dark.at(x, y), chalk_radiance(lux), 0.01f + 0.15f * chalk_radiance(lux))
                << x << "," << y;
        }
    }
}

TEST_F(Lighting, SunShadowsAgreeWithEmbree) {
    const Triangles town = floor_at(0, 400) + box({-8, 6, -20}, {3, 6, 3}) + box({6, 9, -14}, {4, 0.5f, 2}) +
                           box({30, 30, -70}, {10, 30, 10}) + box({60, 40, 20}, {6, 40, 6});
    const float3 eye{0, 12, 10};
    const auto draw = [&](bool shadows, float hour, auto then) {
        render::Settings settings = plain_settings({160, 120});
        settings.shadows = shadows;
        settings.quality = render::Quality::medium;
        Stage stage{settings};
        stage.snapshot.environment.hour = hour;
        stage.add(town, kChalk);
        stage.look({eye.x, eye.y, eye.z}, {0, -0.5f, -1});
        then(stage, stage.draw(Layer::hdr));
    };
    const ReferenceTracer reference{town};
    for (const float hour : {8.5f, 13.0f}) {
        Picture open;
        draw(false, hour, [&](const Stage&, Picture picture) { open = std::move(picture); });
        draw(true, hour, [&](const Stage& stage, const Picture& shaded) {
            int in_shadow = 0;
            int wrong = 0;
            for (uint y = 0; y < open.size.y; ++y) {
                for (uint x = 0; x < open.size.x; ++x) {
                    const float3 point = eye + stage.ray(x, y) * reference.trace(eye, stage.ray(x, y), 0);
                    if (!(abs(point.y) < 1e-3f)) continue;
                    const bool is_blocked = !std::isinf(reference.trace(point, render::sun_direction(hour), 0.01f));
                    in_shadow += is_blocked;
                    wrong += is_blocked != (shaded.at(x, y) < 0.6f * open.at(x, y));
                }
            }
            EXPECT_GT(in_shadow, 150);
            EXPECT_LT(wrong, in_shadow / 8) << "hour " << hour;
        });
    }
}

TEST_F(Lighting, OcclusionDarkensACornerAndLeavesOpenGroundAlone) {
    const auto draw = [](bool ambient_occlusion) {
        render::Settings settings = plain_settings({161, 121});
        settings.ambient_occlusion = ambient_occlusion;
        Stage stage{settings};
        stage.snapshot.environment.weather = scene::Weather::fog;
        stage.add(floor_at(0, 100) + box({0, 10, -5}, {50, 10, 5}), kChalk);
        stage.look({0, 5, 5}, {0, -1, -1});
        return stage.draw(Layer::hdr);
    };
    const Picture open = draw(false);
    const Picture occluded = draw(true);
    EXPECT_LT(occluded.at(80, 61), 0.88f * open.at(80, 61));
    EXPECT_NEAR(occluded.at(80, 110) / open.at(80, 110), 1, 0.01f);
}

TEST(Daylight, TheSunRisesInTheEastAndStandsInTheSouthAtNoon) {
    EXPECT_GT(render::sun_direction(7).x, 0.8f);
    EXPECT_LT(render::sun_direction(0).y, 0);
    const float3 noon = render::sun_direction(12);
    EXPECT_NEAR(asin(noon.y), radians(90.0f - 40.0f + 12.0f), 1e-5f);
    EXPECT_GT(noon.z, 0);
}

TEST(Daylight, NoonIsAboutAHundredThousandLuxAndEveryHourIsFinite) {
    const render::DaylightData noon = render::make_daylight(12, scene::Weather::clear, true);
    EXPECT_NEAR(noon.illuminance.y / noon.exposure, 100000, 15000);
    EXPECT_GT(noon.ambient[2].z, noon.ambient[2].x);
    for (const scene::Weather weather : {scene::Weather::clear, scene::Weather::rain, scene::Weather::fog}) {
        for (int quarter = 0; quarter <= 96; ++quarter) {
            const render::DaylightData light = render::make_daylight(float(quarter) / 4, weather, true);
            const float brightness = light.ambient[2].y + light.illuminance.y;
            ASSERT_TRUE(brightness > 0.01f && brightness < 12) << "at " << float(quarter) / 4 << ": " << brightness;
        }
    }
}

float reflected_share(float roughness, float view_angle) {
    const render::Surface white_metal{float3(1.0f), {0, 1, 0}, {}, roughness, 1, 1, 0};
    const render::Reflector reflector = make_reflector(white_metal, {sin(view_angle), cos(view_angle), 0});
    constexpr int kSteps = 300;
    double sum = 0;
    for (int ring = 0; ring < kSteps; ++ring) {
        const float polar = (float(ring) + 0.5f) / kSteps * kPi / 2;
        for (int sector = 0; sector < kSteps; ++sector) {
            const float turn = (float(sector) + 0.5f) / kSteps * 2 * kPi;
            sum += highlight(reflector, {sin(polar) * cos(turn), cos(polar), sin(polar) * sin(turn)}, 0).x * sin(polar);
        }
    }
    return float(sum * kPi * kPi / (kSteps * kSteps));
}

TEST(Brdf, AWhiteFurnaceGivesTheKnownAlbedosOfGgx) {
    EXPECT_NEAR(reflected_share(sqrt(0.2f), 0), 0.95f, 0.01f);
    EXPECT_NEAR(reflected_share(sqrt(0.2f), radians(60.0f)), 0.90f, 0.01f);
    EXPECT_NEAR(reflected_share(sqrt(0.5f), radians(60.0f)), 0.70f, 0.01f);
}

}  // namespace
}  // namespace sprawl::test
