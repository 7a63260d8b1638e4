#include "stage.h"

namespace sprawl::test {
namespace {

using render::Layer;
using Fades = DeviceTest;

constexpr format::Material kEmissive{.base_colour = {0, 0, 0, 1}, .emissive = float3(0.2f)};

render::Settings with_taa(bool taa) {
    render::Settings settings = plain_settings();
    settings.taa = taa;
    return settings;
}

/// The mean red of the middle of a settled picture, from that far south of the origin.
float settled_light(Stage& stage, float metres) {
    stage.look({0, 1000, metres}, {0, 0, -1});
    stage.snapshot.is_cut = true;
    for (int frame = 0; frame < 15; ++frame) stage.draw();
    const Picture picture = stage.draw(Layer::hdr);
    float sum = 0;
    for (uint pixel = 0; pixel < 25; ++pixel) sum += picture.at(30 + pixel % 5, 22 + pixel / 5);
    return sum / 25;
}

Triangles wall(float z) { return rectangle({0, 0, z}, {12, 0, 0}, {0, 12, 0}); }

TEST_F(Fades, LevelsBlendUnderTaaAloneAndNeverInADataLayer) {
    const float change = 49 / (2 * tan(radians(30.0f)));
    for (const bool taa : {true, false}) {
        Stage stage{with_taa(taa)};
        stage.add(wall(-2), {.base_colour = {0, 0, 0, 1}}, {.position = at(0, 1000, 0)});
        // The coarse level is behind the black wall.
        stage.add({{wall(0), 0}, {wall(-3), 1}}, kEmissive, {.position = at(0, 1000, 0)});
        const float coarse = settled_light(stage, 1.02f * change);
        const float fine = settled_light(stage, 0.8f * change);
        for (const float share : {0.25f, 0.75f}) {
            const float metres = change * (0.85f + 0.15f * (share + 0.02f));
            EXPECT_NEAR((fine - settled_light(stage, metres)) / (fine - coarse), taa ? share : 0, 0.1f);
            for (const float depth : stage.draw(Layer::depth).values)
                ASSERT_TRUE(std::isinf(depth) || abs(depth - metres) < 0.01f);
        }
    }
}

TEST_F(Fades, TwoLevelsLeaveNoHoleBetweenThem) {
    Stage stage{with_taa(true)};
    stage.add(wall(-2), {.base_colour = {0, 0, 0, 1}}, {.position = at(0, 1000, 0)});
    stage.add({{wall(0), 0}, {wall(-1), 1}}, kEmissive, {.position = at(0, 1000, 0)});
    const float whole = settled_light(stage, 30);
    EXPECT_NEAR(settled_light(stage, 39), whole, 0.01f * whole);
}

TEST_F(Fades, AnInstanceIsGoneByItsFadeDistance) {
    Stage stage{with_taa(true)};
    stage.add(wall(-2), {.base_colour = {0, 0, 0, 1}}, {.position = at(0, 1000, 0)});
    stage.add(wall(0), kEmissive, {.position = at(0, 1000, 0), .fade_distance = 80});
    stage.scene.set_fade_scale(0.5f);
    const float radius = 12 * sqrt(2.0f) + 0.5f;
    const float whole = settled_light(stage, radius + 33);
    const float gone = settled_light(stage, radius + 60);
    ASSERT_GT(whole, 2 * gone);
    EXPECT_NEAR((settled_light(stage, radius + 37.1f) - gone) / (whole - gone), 0.5f, 0.1f);
    EXPECT_LT((settled_light(stage, radius + 40.1f) - gone) / (whole - gone), 0.1f);
}

}  // namespace
}  // namespace sprawl::test
