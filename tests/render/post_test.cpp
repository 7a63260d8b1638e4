#include "stage.h"

#include <sprawl/render/post/tone_shader.h>

namespace sprawl::test {
namespace {

using render::Layer;
using Post = DeviceTest;

format::Material glowing(float brightness) {
    return {.base_colour = float4(float3(brightness), 1), .flags = format::kMaterialUnlit};
}

render::Settings with_taa() {
    render::Settings settings = plain_settings();
    settings.taa = true;
    return settings;
}

/// At a depth of 1 m in the default view.
const float kPixel = 2 * tan(radians(30.0f)) / 49;

Triangles backdrop() { return rectangle({0, 0, -2}, {9, 0, 0}, {0, 9, 0}); }

TEST_F(Post, MotionIsThePixelsThatASurfaceMoved) {
    Stage stage;
    stage.add(backdrop());
    EXPECT_NEAR(stage.draw(Layer::motion).middle(0), 0, 1e-3f);
    stage.look({0.25, 0.125, 0}, {0, 0, -1});
    const Picture motion = stage.draw(Layer::motion);
    EXPECT_NEAR(motion.middle(0), -0.25f / 2 / kPixel, 0.01f);
    EXPECT_NEAR(motion.middle(1), 0.125f / 2 / kPixel, 0.01f);
}

TEST_F(Post, TaaSettlesOnTheShareOfAPixelThatAnEdgeCovers) {
    Stage stage{with_taa()};
    stage.add(backdrop(), glowing(0));
    stage.add(rectangle({-1 - 0.25f * kPixel, 0, -1}, {1, 0, 0}, {0, 1, 0}), glowing(0.02f));
    for (int frame = 0; frame < 32; ++frame) stage.draw();
    const Picture light = stage.draw(Layer::hdr);
    EXPECT_NEAR(light.at(32, 24) / light.at(20, 24), 0.25f, 0.05f);
    EXPECT_NEAR(light.at(34, 24) / light.at(20, 24), 0, 1e-3f);
}

TEST_F(Post, TaaLeavesNoGhostOfWhatIsGoneEvenForAStillCamera) {
    Stage stage{with_taa()};
    stage.add(backdrop(), glowing(0.01f));
    const scene::InstanceId sign = stage.add(rectangle({0, 0, -1}, {0.2f, 0, 0}, {0, 0.2f, 0}), glowing(1));
    for (int frame = 0; frame < 8; ++frame) stage.draw();
    stage.scene.remove_instance(sign);
    const Picture light = stage.draw(Layer::hdr);
    EXPECT_NEAR(light.middle() / light.at(2, 2), 1, 0.05f);
}

TEST_F(Post, ACutGivesTheSamePixelsAsAFreshRenderer) {
    const auto draw = [](bool has_past) {
        Stage stage{{.size = {64, 48}, .quality = render::Quality::low, .limits = plain_settings().limits}};
        stage.add(floor_at(-1, 50) + box({0, 0, -6}, float3(1.0f)));
        for (int frame = 0; has_past && frame < 3; ++frame) stage.draw();
        stage.look({1, 0, 0}, {-0.2f, 0, -1});
        stage.snapshot.is_cut = true;
        stage.draw();
        return stage.draw(Layer::color).values;
    };
    EXPECT_TRUE(draw(true) == draw(false));
}

TEST_F(Post, BloomSpreadsABrightLightAndKeepsAnEvenOneAsItIs) {
    const auto draw = [](bool bloom, float lamp) {
        render::Settings settings = plain_settings({129, 97});
        settings.bloom = bloom;
        Stage stage{settings};
        stage.add(backdrop(), glowing(0.02f));
        stage.add(rectangle({0, 0, -1}, {0.04f, 0, 0}, {0, 0.04f, 0}), glowing(lamp));
        return stage.draw(Layer::color).at(64 + 8, 48);
    };
    EXPECT_NEAR(draw(true, 0.02f), draw(false, 0.02f), 1.1f / 255);
    EXPECT_GT(draw(true, 20), draw(false, 20) + 0.05f);
}

TEST_F(Post, ARenderScaleKeepsThePicturesSizeAndMidGrey) {
    render::Settings settings = plain_settings();
    settings.render_scale = 0.5f;
    Stage stage{settings};
    stage.add(backdrop(), glowing(0.18f));
    const Picture picture = stage.draw(Layer::color);
    EXPECT_EQ(picture.size, settings.size);
    EXPECT_NEAR(picture.at(64, 48), 0.461f, 0.01f);
}

TEST_F(Post, TheEyeAdaptsAtOnceAfterACutAndSlowlyOtherwise) {
    Stage stage;
    stage.add(backdrop(), glowing(0.03f));
    const scene::InstanceId bright = stage.add(rectangle({0, 0, -1}, {9, 0, 0}, {0, 9, 0}), glowing(0.18f));
    stage.draw();
    stage.scene.remove_instance(bright);
    const float dazzled = stage.draw(Layer::color).middle();
    for (int frame = 0; frame < 10; ++frame) stage.draw();
    const float adapting = stage.draw(Layer::color).middle();
    stage.snapshot.is_cut = true;
    const float adapted = stage.draw(Layer::color).middle();
    EXPECT_GT(adapting, dazzled + 0.02f);
    EXPECT_GT(adapted, adapting + 0.02f);
}

TEST(ToneCurve, RisesFromBlackAndNeverPassesWhite) {
    EXPECT_NEAR(render::tone_map(float3(0.0f)).x, 0, 1e-6f);
    float before = 0;
    for (int stop = -10; stop <= 11; ++stop) {
        const float3 mapped = render::tone_map(float3(1, 0.1f, 0.4f) * exp2(float(stop)));
        EXPECT_GT(mapped.x, before);
        EXPECT_LE(mapped.x, 1);
        EXPECT_GT(mapped.z, mapped.y);
        before = mapped.x;
    }
}

}  // namespace
}  // namespace sprawl::test
