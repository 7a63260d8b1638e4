#include "stage.h"

#include <sprawl/render/detail/sky/daylight.h>

namespace sprawl::test {
namespace {

using render::Layer;
using Fog = DeviceTest;

constexpr format::Material kSoot{.base_colour = {0, 0, 0, 1}, .flags = format::kMaterialUnlit};
constexpr float3 kFogEye{0, 2, 0};

render::Settings with_fog(uint2 size, bool shadows = false) {
    render::Settings settings = plain_settings(size);
    settings.fog = true;
    settings.shadows = shadows;
    return settings;
}

Triangles wall_filling_view_at(float metres) { return rectangle({0, 0, -metres}, {metres, 0, 0}, {0, metres, 0}); }

Picture settled(Stage& stage) {
    stage.snapshot.is_cut = true;
    for (int frame = 0; frame < 15; ++frame) stage.draw();
    return stage.draw(Layer::hdr);
}

float extinction_at(const render::Atmosphere& air, float height) {
    return air.haze * exp(-max(height, 0.0f) / 500) + air.mist * exp(-max(height, 0.0f) / 30);
}

/// What the air before a wall at 30 m scatters of a lamp, in steps of a centimetre.
float scattered_along(float3 ray, float3 position, const format::Light& lamp) {
    const render::Atmosphere air = render::make_daylight(0, scene::Weather::fog, true).atmosphere;
    constexpr float kStride = 0.01f;
    float sum = 0;
    float through = 1;
    for (float along = kStride / 2; along < 30 * length(ray); along += kStride) {
        const float3 point = kFogEye + normalize(ray) * along;
        const float apart = distance(position, point);
        const float3 to_lamp = (position - point) / apart;
        const float cone =
            saturate((-dot(to_lamp, lamp.direction) - lamp.cos_outer) / (lamp.cos_inner - lamp.cos_outer));
        const float lux = lamp.intensity.x * cone * cone * saturate(1 - pow(apart / lamp.range, 4.0f)) /
                          (apart * apart + lamp.radius * lamp.radius);
        const float phase = (0.6f + 0.4f * 0.64f / pow(1.36f - 1.2f * dot(normalize(ray), to_lamp), 1.5f)) / (4 * kPi);
        const float stopped = extinction_at(air, point.y) * kStride;
        sum += through * stopped * lux * phase;
        through *= 1 - stopped;
    }
    return sum;
}

TEST_F(Fog, HalosAndConesMatchASumAlongTheRay) {
    Stage stage{with_fog({128, 96})};
    stage.snapshot.environment = {.hour = 0, .weather = scene::Weather::fog};
    stage.snapshot.camera.vertical_fov = radians(20.0f);
    stage.add(wall_filling_view_at(30), kSoot);
    stage.look({kFogEye.x, kFogEye.y, kFogEye.z}, {0, 0, -1});
    const Picture dark = settled(stage);
    const float3 position{0.5f, 4, -14};
    const format::Light point{.intensity = float3(2000.0f), .range = 25, .radius = 0.3f};
    const format::Light spot{
        .intensity = float3(2000.0f), .range = 25, .cos_inner = 0.8f, .cos_outer = 0.4f, .radius = 0.3f};
    for (const format::Light& lamp : {point, spot}) {
        const scene::LightId id = stage.scene.add_light({at(position.x, position.y, position.z), lamp}).value();
        const Picture lit = settled(stage);
        for (const uint2 pixel : {uint2(68, 44), uint2(52, 60), uint2(92, 84), uint2(20, 76)}) {
            const float expected = scattered_along(stage.ray(pixel.x, pixel.y), position, lamp);
            EXPECT_NEAR(lit.at(pixel.x, pixel.y) - dark.at(pixel.x, pixel.y), expected, 0.06f * expected)
                << pixel.x << "," << pixel.y;
        }
        stage.scene.remove_light(id);
    }
}

TEST_F(Fog, ItDimsByBeersLawAndHasNoSeamWhereTheVolumeEnds) {
    Stage stage{with_fog({33, 25})};
    stage.snapshot.environment.hour = 10;
    stage.look({kFogEye.x, kFogEye.y, kFogEye.z}, {0, 0, -1});
    const auto draw_wall = [&](float metres, float brightness) {
        const auto wall = stage.add(wall_filling_view_at(metres),
                                    {.base_colour = float4(float3(brightness), 1), .flags = format::kMaterialUnlit});
        const float light = stage.draw(Layer::hdr).middle();
        stage.scene.remove_instance(wall);
        return light;
    };
    const render::DaylightData day = render::make_daylight(10, scene::Weather::clear, true);
    for (const float metres : {300.0f, 3000.0f}) {
        EXPECT_NEAR((draw_wall(metres, 1) - draw_wall(metres, 0)) * day.exposure,
                    exp(-extinction_at(day.atmosphere, kFogEye.y) * metres), 0.005f);
    }
    const float inside = draw_wall(715, 0);
    EXPECT_NEAR(draw_wall(725, 0) / inside, 1.02f, 0.02f);
}

TEST_F(Fog, AtNightTheAirGlowsMostOverTheStreets) {
    const auto glow_at = [](double height) {
        Stage stage{with_fog({33, 25})};
        stage.snapshot.environment = {.hour = 0, .weather = scene::Weather::rain};
        stage.add(wall_filling_view_at(400), kSoot, {.position = at(0, height, 0)});
        stage.look({0, height, 0}, {0, 0, -1});
        const render::Atmosphere air = render::make_daylight(0, scene::Weather::rain, true).atmosphere;
        return stage.draw(Layer::hdr).middle(1) / (1 - exp(-400 * extinction_at(air, float(height))));
    };
    EXPECT_GT(glow_at(10), 1.5f * glow_at(400));
}

TEST_F(Fog, AFarSignHasAHaloAgainstWhichANearPostStaysDark) {
    const auto picture_with = [](float3 emission) {
        render::Settings settings = with_fog({192, 144});
        settings.bloom = true;
        Stage stage{settings};
        stage.snapshot.environment = {.hour = 0, .weather = scene::Weather::rain};
        stage.add(wall_filling_view_at(400), kSoot);
        stage.add(rectangle({0, 2, -200}, {10, 0, 0}, {0, 10, 0}), {.base_colour = {0, 0, 0, 1}, .emissive = emission});
        stage.add(rectangle({0.45f, 2, -5}, {0.1f, 0, 0}, {0, 5, 0}), kSoot);
        return stage.draw(Layer::hdr);
    };
    const Picture lit = picture_with({5, 0, 0}), unlit = picture_with({});
    const auto gain = [&](uint x, uint channel = 0) { return lit.at(x, 72, channel) - unlit.at(x, 72, channel); };
    // The sign is 12 pixels wide, and the post is 11 to the right of its middle.
    EXPECT_GT(gain(84), 0.02f * gain(96));
    EXPECT_LT(gain(84), 0.3f * gain(96));
    EXPECT_LT(gain(107), 0.1f * gain(84));
    EXPECT_LT(gain(40), 0.01f * gain(84));
    EXPECT_LT(gain(84, 1), 0.01f * gain(84));
}

TEST_F(Fog, ARoofUnderALampShadesTheAirBelowIt) {
    const auto halo = [](bool has_roof) {
        Stage stage{with_fog({65, 49}, true)};
        stage.snapshot.environment = {.hour = 0, .weather = scene::Weather::fog};
        stage.add(wall_filling_view_at(30), kSoot);
        if (has_roof) stage.add(box({0, 7, -14}, {9, 0.1f, 9}), kSoot);
        stage.look({kFogEye.x, kFogEye.y, kFogEye.z}, {0, 0, -1});
        const float dark = stage.draw(Layer::hdr).middle();
        EXPECT_TRUE(stage.scene.add_light({at(0, 9, -14), {.intensity = float3(2000.0f), .range = 20}}));
        return settled(stage).middle() - dark;
    };
    EXPECT_LT(halo(true), 0.1f * halo(false));
}

TEST_F(Fog, TheHistoryFollowsAMovingCamera) {
    Stage stage{with_fog({128, 96})};
    stage.snapshot.environment = {.hour = 0, .weather = scene::Weather::fog};
    stage.snapshot.camera.vertical_fov = radians(25.0f);
    stage.add(wall_filling_view_at(60), kSoot);
    ASSERT_TRUE(stage.scene.add_light({at(5, 3, -25), {.intensity = float3(2000.0f), .range = 25, .radius = 1.5f}}));
    for (int frame = 0; frame <= 15; ++frame) {
        stage.look({0.2 * frame, 2, -0.6 * frame}, {0.01f * float(frame), 0, -1});
        if (frame < 15) stage.draw();
    }
    const Picture moving = stage.draw(Layer::hdr);
    const Picture still = settled(stage);
    for (uint x = 12; x < 116; x += 8) EXPECT_NEAR(moving.at(x, 36) / still.at(x, 36), 1, 0.12f) << x;
}

TEST_F(Fog, AirInTheSunsShadowIsDarker) {
    Stage stage{with_fog({33, 25}, true)};
    stage.snapshot.environment.hour = 12;
    stage.add(wall_filling_view_at(100), kSoot);
    stage.look({kFogEye.x, kFogEye.y, kFogEye.z}, {0, 0, -1});
    const float sunlit = settled(stage).middle();
    stage.add(box({0, 20, 0}, {200, 1, 200}), kSoot);
    const float shaded = settled(stage).middle();

    const render::DaylightData day = render::make_daylight(12, scene::Weather::clear, true);
    const float phase = (0.6f + 0.4f * 0.64f / pow(1.36f + 1.2f * day.to_light.z, 1.5f)) / (4 * kPi);
    const float expected =
        day.illuminance.x / day.exposure * phase * (1 - exp(-100 * extinction_at(day.atmosphere, kFogEye.y)));
    EXPECT_NEAR(sunlit - shaded, expected, 0.06f * expected);
}

}  // namespace
}  // namespace sprawl::test
