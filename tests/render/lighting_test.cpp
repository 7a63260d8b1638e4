#include "reference_tracer.h"

#include <sprawl/render/detail/common/brdf.h>
#include <sprawl/render/detail/sky/daylight.h>

#include <random>

namespace sprawl::test {
namespace {

using render::Layer;
using Lighting = DeviceTest;

constexpr format::Material kChalk{.base_colour = {0.5f, 0.5f, 0.5f, 1.0f}};

/// Lambert under the faint lobe of a fully rough dielectric, seen and lit from nearly above. That lobe's albedo is
/// 0.04 (1 - ln 2).
float chalk_radiance(float lux) { return lux * (0.5f * (1 - 0.0123f) + 0.04f / 4) / kPi; }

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

TEST_F(Lighting, APointLampFollowsTheCosineAndFadesOutAtItsRange) {
    Stage stage;
    stage.snapshot.environment.hour = 0;
    stage.add(floor_at(0, 100), kChalk);
    stage.look({0, 20, 0}, {0, -1, 0});
    const Picture dark = stage.draw(Layer::hdr);
    ASSERT_TRUE(stage.scene.add_light({at(0, 5, 0), {.intensity = float3(3000.0f), .range = 11, .radius = 0}}));
    const Picture lit = stage.draw(Layer::hdr);
    for (const uint x : {32u, 38u, 44u, 50u, 60u}) {
        const float apart = length(float2(stage.ray(x, 24).x * 20, 5));
        const float expected = chalk_radiance(3000 * 5 / pow(apart, 3.0f) * max(1 - pow(apart / 11, 4.0f), 0.0f));
        EXPECT_NEAR(lit.at(x, 24) - dark.at(x, 24), expected, 0.02f * expected) << x;
    }
}

TEST_F(Lighting, TheSunGivesItsLuxTimesTheCosine) {
    Stage stage;
    stage.add(floor_at(0, 100), kChalk);
    stage.look({0, 20, 0}, {0, -1, 0});
    for (const float hour : {9.0f, 12.0f}) {
        stage.snapshot.environment.hour = hour;
        const render::DaylightData day = render::make_daylight(hour, scene::Weather::clear, false);
        const float lux = (day.illuminance.y * render::sun_direction(hour).y + kPi * day.ambient[2].y) / day.exposure;
        EXPECT_NEAR(stage.draw(Layer::hdr).middle(1), chalk_radiance(lux), 0.015f * chalk_radiance(lux));
    }
}

/// Lamps 1.5 m over a floor, all in a view from `kEye`, against a sum over every one of them.
void expect_the_sum_of_all(uint count, float range, uint2 size) {
    constexpr float3 kEye{0, 60, 20};
    render::Settings settings = plain_settings(size);
    settings.limits.lights = count;
    Stage stage{settings};
    stage.snapshot.environment.hour = 0;
    stage.add(floor_at(0, 300), kChalk);
    stage.look({kEye.x, kEye.y, kEye.z}, {0, -1, -0.3f});
    const auto floor_under = [&](uint x, uint y) { return kEye - stage.ray(x, y) * (kEye.y / stage.ray(x, y).y); };
    const Picture dark = stage.draw(Layer::hdr);

    std::mt19937 random{5};
    std::vector<float3> lamps(count);
    for (float3& lamp : lamps) {
        const auto x = uint(random() % size.x);
        lamp = floor_under(x, uint(random() % size.y)) + float3(0, 1.5f, 0);
        ASSERT_TRUE(stage.scene.add_light(
            {at(lamp.x, lamp.y, lamp.z), {.intensity = float3(5.0f), .range = range, .radius = 0}}));
    }
    const Picture lit = stage.draw(Layer::hdr);
    for (uint y = 0; y < size.y; y += 5) {
        for (uint x = 0; x < size.x; x += 5) {
            const float3 point = floor_under(x, y);
            const float3 to_eye = normalize(kEye - point);
            // At a roughness of 1, GGX is the same for every facet, and what is left of it is simple.
            float expected = 0;
            for (const float3 lamp : lamps) {
                const float apart = distance(lamp, point);
                if (apart >= range) continue;
                const float cosine = lamp.y / apart;
                const float lux = 5 * cosine / (apart * apart) * (1 - pow(apart / range, 4.0f));
                expected += lux * (0.5f * 0.986f + 0.022f / (cosine + to_eye.y)) / kPi;
            }
            ASSERT_NEAR(lit.at(x, y) - dark.at(x, y), expected, 0.002f + 0.012f * expected) << x << "," << y;
        }
    }
}

TEST_F(Lighting, TenThousandLampsInViewMatchASumOnTheCpu) { expect_the_sum_of_all(10000, 2.5f, {256, 192}); }

TEST_F(Lighting, NoLampIsDroppedWhenTheListsAreFull) { expect_the_sum_of_all(600, 300, {128, 96}); }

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

/// What a white surface reflects of an even surrounding, by summing over all directions of light.
float reflected_share(float roughness, float metallic, float view_angle) {
    const render::Surface white{
        .albedo = float3(1.0f), .normal = {0, 1, 0}, .roughness = roughness, .metallic = metallic};
    const render::Reflector reflector =
        make_reflector(white, {sin(view_angle), cos(view_angle), 0}, render::lobe_albedo(cos(view_angle), roughness));
    constexpr int kSteps = 300;
    double sum = 0;
    for (int ring = 0; ring < kSteps; ++ring) {
        const float polar = (float(ring) + 0.5f) / kSteps * kPi / 2;
        for (int sector = 0; sector < kSteps; ++sector) {
            const float turn = (float(sector) + 0.5f) / kSteps * 2 * kPi;
            const float3 to_light{sin(polar) * cos(turn), cos(polar), sin(polar) * sin(turn)};
            sum +=
                (highlight(reflector, to_light, 0).x + reflector.diffuse.x * diffuse_share(reflector, to_light) / kPi) *
                sin(polar);
        }
    }
    return float(sum * kPi * kPi / (kSteps * kSteps));
}

TEST(Brdf, OneBounceHasTheKnownAlbedosOfGgx) {
    EXPECT_NEAR(sum_lanes(render::lobe_albedo(1, sqrt(0.2f))), 0.95f, 0.01f);
    EXPECT_NEAR(sum_lanes(render::lobe_albedo(0.5f, sqrt(0.5f))), 0.70f, 0.01f);
    EXPECT_NEAR(sum_lanes(render::lobe_albedo(1, 1)), 1 - log(2.0f), 0.005f);
}

TEST(Brdf, AWhiteFurnaceLosesAndGainsNothing) {
    for (const float roughness : {0.3f, 0.5f, 0.75f, 1.0f}) {
        for (const float metallic : {0.0f, 0.5f, 1.0f}) {
            for (const float degrees : {0.0f, 50.0f, 78.0f}) {
                EXPECT_NEAR(reflected_share(roughness, metallic, radians(degrees)), 1, 0.012f)
                    << roughness << ", " << metallic << ", " << degrees;
            }
        }
    }
}

}  // namespace
}  // namespace sprawl::test
