#include "stage.h"

namespace sprawl::test {
namespace {

using render::Layer;
using GlobalIllumination = DeviceTest;

constexpr format::Material kMatteGrey{.base_colour = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1};
constexpr format::Material kNeon{.base_colour = {4, 0, 0, 1}, .flags = format::kMaterialUnlit};

render::Settings probing() {
    render::Settings settings = plain_settings({33, 25});
    settings.ray_tracing = settings.shadows = true;
    return settings;
}

Picture settled(Stage& stage, int frames) {
    for (int frame = 0; frame < frames; ++frame) stage.draw();
    return stage.draw(Layer::hdr);
}

Triangles inside_out(Triangles triangles) {
    for (Triangle& triangle : triangles) std::swap(triangle.corners[0], triangle.corners[1]);
    return triangles;
}

/// From a point to a parallel square straight above it.
float form_factor(float half_side, float height) {
    const float share = half_side / length(float2(half_side, height));
    return 4 / kPi * share * atan(share);
}

TEST_F(GlobalIllumination, NeonColoursAFloorByItsFormFactorWhereverTheCameraGoes) {
    Stage stage{probing()};
    stage.snapshot.environment.hour = 0;
    stage.add(floor_at(0, 200), kMatteGrey, {.position = at(-15000, 0, 12000)});
    stage.add(rectangle({}, {10, 0, 0}, {0, 0, 10}), kNeon, {.position = at(-15000, 12, 12000)});
    stage.look({-15060, 2, 12000}, {0, -1, 0});
    // The night sky is nearly as green as it is red, and the neon is only red.
    const auto redness = [](const Picture& picture) { return picture.middle(0) - picture.middle(1); };
    const float far_off = redness(settled(stage, 4));
    for (int metres = 58; metres >= 0; metres -= 2) {
        stage.look({-15000.0 - metres, 2, 12000}, {0, -1, 0});
        stage.draw();
    }
    const float beneath = redness(settled(stage, 4));
    stage.look({-15000, 2, 12000}, {0, 1, 0});
    const float neon = stage.draw(Layer::hdr).middle();
    EXPECT_NEAR(beneath / (0.5f * neon * form_factor(10, 12)), 1, 0.15f);
    EXPECT_LT(far_off, 0.06f * beneath);
}

TEST_F(GlobalIllumination, TheSkyLightsNoClosedRoomButOneWithoutItsRoof) {
    const auto wall_in = [](const render::Settings& settings, bool has_roof) {
        Stage stage{settings};
        stage.snapshot.environment = {.hour = 12, .weather = scene::Weather::fog};
        stage.add(floor_at(-0.2f, 100), kMatteGrey);
        // Its walls are 20 cm thick, and a probe stands just outside each.
        Triangles room = inside_out(box({0, 2, 0}, {4.4f, 2, 4.4f})) + box({0, 2, 0}, {4.6f, 2.2f, 4.6f});
        if (!has_roof) {
            std::erase_if(room, [](const Triangle& triangle) {
                return std::ranges::all_of(triangle.corners, [](float3 corner) { return corner.y > 3; });
            });
        }
        stage.add(room, kMatteGrey);
        stage.look({0, 2, 0}, {0.3f, 0, -1});
        const Picture picture = settled(stage, 6);
        return std::ranges::fold_left(picture.values, 0.0f, std::plus{});
    };
    const float open = wall_in(probing(), false);
    EXPECT_LT(wall_in(probing(), true), 0.02f * open);
    EXPECT_GT(open, 0.3f * wall_in(probing().without_rays(), true));
}

TEST_F(GlobalIllumination, LightBouncesAgainAndAgainInAGlowingRoom) {
    // Walls that give E and reflect a half settle at E + E/2 + E/4 + ... = 2 E.
    Stage stage{probing()};
    stage.snapshot.environment.hour = 0;
    format::Material glowing = kMatteGrey;
    glowing.emissive = float3(1.0f);
    stage.add(inside_out(box({0, 4, 0}, float3(4.0f))), glowing);
    stage.add(rectangle({0, 4, 3.9f}, {-0.1f, 0, 0}, {0, 0.1f, 0}), {.flags = format::kMaterialUnlit});
    stage.look({0, 4, 0}, {0, 0, -1});
    const float wall = settled(stage, 70).middle();
    stage.look({0, 4, 0}, {0, 0, 1});
    EXPECT_NEAR(wall / stage.draw(Layer::hdr).middle(), 2, 0.12f);
}

TEST_F(GlobalIllumination, WithoutRaysTheBounceIsEstimatedAndCanBeTurnedOff) {
    const auto underside = [](bool has_bounce) {
        render::Settings settings = plain_settings({9, 9});
        settings.global_illumination = has_bounce;
        Stage stage{settings};
        stage.add(rectangle({0, 5, 0}, {5, 0, 0}, {0, 0, 5}), kMatteGrey);
        stage.look({0, 2, 0}, {0, 1, 0});
        return stage.draw(Layer::hdr).middle();
    };
    EXPECT_LT(underside(false), 0.2f * underside(true));
}

TEST_F(GlobalIllumination, EveryTracedEffectGivesTheSamePixelsOnOneQueueAndWithoutAliasing) {
    const auto picture_of = [](bool is_plain) {
        render::Settings settings = probing().with_rays();
        settings.ambient_occlusion = true;
        settings.aliasing = settings.async_compute = !is_plain;
        Stage stage{settings};
        stage.add(floor_at(0, 30), {.roughness = 0.2f});
        stage.add(box({1, 1, -5}, float3(1.0f)) + box({-3, 4, -2}, {1, 4, 1}), kMatteGrey);
        stage.look({0, 2, 0}, {0, -0.3f, -1});
        return settled(stage, 5).values;
    };
    EXPECT_EQ(picture_of(false), picture_of(true));
}

}  // namespace
}  // namespace sprawl::test
