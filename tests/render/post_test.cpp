#include "stage.h"

#include <sprawl/render/detail/post/tone_shader.h>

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
const float kPixelAtAMetre = 2 * tan(radians(30.0f)) / 49;

Triangles backdrop() { return rectangle({0, 0, -2}, {9, 0, 0}, {0, 9, 0}); }

TEST_F(Post, ReadingThePictureBackTakesNoMoreTransientMemory) {
    render::Settings settings = plain_settings({320, 180});
    settings.limits = {.geometries = 16, .instances = 16, .lights = 16};
    Stage stage{settings};
    stage.add(backdrop());
    stage.draw();
    const std::uint64_t without = stage.renderer->transient_memory().transient;
    stage.draw(Layer::color);
    EXPECT_EQ(stage.renderer->transient_memory().transient, without);
}

TEST_F(Post, MotionIsThePixelsThatASurfaceMoved) {
    Stage stage;
    stage.add(backdrop());
    EXPECT_NEAR(stage.draw(Layer::motion).middle(0), 0, 1e-3f);
    stage.look({0.25, 0.125, 0}, {0, 0, -1});
    const Picture motion = stage.draw(Layer::motion);
    EXPECT_NEAR(motion.middle(0), -0.25f / 2 / kPixelAtAMetre, 0.01f);
    EXPECT_NEAR(motion.middle(1), 0.125f / 2 / kPixelAtAMetre, 0.01f);
}

TEST_F(Post, TaaSettlesOnTheShareOfAPixelThatAnEdgeCovers) {
    Stage stage{with_taa()};
    stage.add(backdrop(), glowing(0));
    stage.add(rectangle({-1 - 0.25f * kPixelAtAMetre, 0, -1}, {1, 0, 0}, {0, 1, 0}), glowing(0.02f));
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

TEST_F(Post, TaaKeepsAMovingThingSharpAndLeavesNoTrailOnABusyBackground) {
    const auto draw = [](bool has_car) {
        Stage stage{with_taa()};
        stage.add(backdrop(), glowing(0));
        // Stripes leave room in every neighbourhood for the car's colour, so clipping alone would keep its trail.
        Triangles stripes;
        for (int x = -32; x <= 32; x += 2)
            stripes = stripes + rectangle({1.5f * kPixelAtAMetre * float(x), 0, -1.5f}, {0.75f * kPixelAtAMetre, 0, 0},
                                          {0, 2, 0});
        stage.add(stripes, glowing(0.2f));
        scene::Instance car{.position = at(-20 * kPixelAtAMetre, has_car ? 0 : 50, 0)};
        const scene::InstanceId id =
            stage.add(rectangle({0, 0, -1}, {6.5f * kPixelAtAMetre, 0, 0}, {0, 0.2f, 0}), glowing(0.1f), car);
        car.geometry = scene::GeometryId{2};
        for (int frame = 0; frame <= 8; ++frame) {
            car.position = at(float(4 * frame - 20) * kPixelAtAMetre, has_car ? 0 : 50, 0);
            stage.scene.move_instance(id, car);
            if (frame < 8) stage.draw();
        }
        return stage.draw(Layer::hdr);
    };
    const Picture light = draw(true);
    const float stripe = draw(false).at(32, 24);
    EXPECT_NEAR(light.at(49, 24) / light.at(39, 24), 1, 0.02f);
    // The car covered these in the frame before.
    EXPECT_GT(light.at(34, 24), 0.95f * stripe);
    EXPECT_LT(light.at(35, 24), 0.1f * stripe);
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
    stage.snapshot.environment.seconds += 0.5;
    const float adapting = stage.draw(Layer::color).middle();
    stage.snapshot.is_cut = true;
    const float adapted = stage.draw(Layer::color).middle();
    EXPECT_GT(adapting, dazzled + 0.02f);
    EXPECT_GT(adapted, adapting + 0.02f);
}

TEST_F(Post, AdaptationFollowsSecondsAndNotFrames) {
    const auto after_a_second = [](int frames) {
        Stage stage;
        stage.add(backdrop(), glowing(0.02f));
        const scene::InstanceId bright = stage.add(rectangle({0, 0, -1}, {9, 0, 0}, {0, 9, 0}), glowing(0.18f));
        stage.draw();
        stage.scene.remove_instance(bright);
        for (int frame = 1; frame <= frames; ++frame) {
            stage.snapshot.environment.seconds = double(frame) / frames;
            stage.draw();
        }
        return stage.draw(Layer::color).middle();
    };
    EXPECT_NEAR(after_a_second(2), after_a_second(12), 1.1f / 255);
}

TEST_F(Post, ExposureOpensInATunnelButIgnoresALampAndLeavesNightDark) {
    const auto draw = [](float hour, float walls, float lamp) {
        Stage stage{plain_settings({257, 193})};
        stage.snapshot.environment.hour = hour;
        stage.add(backdrop(), glowing(walls));
        stage.add(rectangle({0.6f, 0.45f, -1}, {0.03f, 0, 0}, {0, 0.03f, 0}), glowing(lamp));
        return stage.draw(Layer::color).middle(1);
    };
    // Five stops down, of which one is left.
    const float tunnel = render::linear_to_srgb(render::tone_map(render::grade(float3(0.09f), 0))).y;
    EXPECT_NEAR(draw(14, 0.18f / 32, 0.18f / 32), tunnel, 0.01f);
    EXPECT_NEAR(draw(14, 0.18f / 32, 20), tunnel, 0.01f);
    EXPECT_LT(draw(0, 0.18f / 32, 0), 0.4f * tunnel);
}

TEST_F(Post, WideShadeIsLiftedWithNoHaloAndKeepsItsDetail) {
    Stage stage{plain_settings({384, 256})};
    stage.add(backdrop(), glowing(0.18f));
    constexpr float kShade = 0.018f;
    stage.add(rectangle({-1.25f, 0, -1}, {1, 0, 0}, {0, 1, 0}), glowing(kShade));
    stage.add(rectangle({-0.6f, 0.3f, -0.99f}, {0.01f, 0, 0}, {0, 0.01f, 0}), glowing(1.5f * kShade));
    const Picture picture = stage.draw(Layer::color);
    const auto unlifted = [](float light) {
        return render::linear_to_srgb(render::tone_map(render::grade(float3(light), 0))).y;
    };
    const float shade = picture.at(20, 128, 1);
    EXPECT_GT(shade, unlifted(1.8f * kShade));
    EXPECT_NEAR(picture.at(133, 128, 1), shade, 0.02f);
    EXPECT_NEAR(picture.at(140, 128, 1), picture.at(360, 128, 1), 0.02f);
    EXPECT_NEAR(picture.at(57, 60, 1) / shade, unlifted(3 * kShade) / unlifted(2 * kShade), 0.1f);
}

TEST_F(Post, TaaDrawsFinerThanTheRenderScale) {
    render::Settings settings = plain_settings({64, 48});
    settings.taa = true;
    settings.render_scale = 0.5f;
    Stage stage{settings};
    stage.add(backdrop(), glowing(0));
    // The edge halves a drawn pixel, and lies between two of the picture's.
    stage.add(rectangle({-1 + 2 * tan(radians(30.0f)) / 48, 0, -1}, {1, 0, 0}, {0, 1, 0}), glowing(0.02f));
    for (int frame = 0; frame < 32; ++frame) stage.draw();
    const Picture light = stage.draw(Layer::hdr);
    EXPECT_GT(light.at(32, 24) / light.at(20, 24), 0.8f);
    EXPECT_LT(light.at(33, 24) / light.at(20, 24), 0.2f);
}

/// A small bright square at `metres` before a black backdrop, with a post in the middle of the picture at 1 m.
Picture draw_point_of_light(float metres, const scene::Lens& lens) {
    render::Settings settings = plain_settings({128, 96});
    settings.quality = render::Quality::high;
    Stage stage{settings};
    stage.snapshot.camera.vertical_fov = radians(10.0f);
    stage.snapshot.camera.lens = lens;
    const float pixel = 2 * tan(radians(5.0f)) / 96;
    stage.add(rectangle({0, 0, -metres * 1.001f}, {99, 0, 0}, {0, 99, 0}), glowing(0));
    stage.add(rectangle({0, 0, -1}, {6 * pixel, 0, 0}, {0, 1, 0}), glowing(0));
    stage.add(rectangle(float3(-36 * pixel, 0, -1) * metres, {pixel * metres, 0, 0}, {0, pixel * metres, 0}),
              glowing(1));
    return stage.draw(Layer::hdr);
}

struct Spot {
    float light = 0;
    float radius = 0;  ///< Of the even disc with the same second moment.
};

Spot measure_spot(const Picture& picture) {
    Spot spot;
    float moment = 0;
    for (uint y = 0; y < picture.size.y; ++y) {
        for (uint x = 0; x < picture.size.x; ++x) {
            const float2 apart = float2(uint2(x, y)) + 0.5f - float2(28, 48);
            spot.light += picture.at(x, y);
            moment += picture.at(x, y) * dot(apart, apart);
        }
    }
    spot.radius = sqrt(2 * moment / spot.light);
    return spot;
}

TEST_F(Post, TheCircleOfConfusionFollowsTheThinLensAndKeepsItsLight) {
    const float focal = 0.012f / tan(radians(5.0f));
    const Spot sharp = measure_spot(draw_point_of_light(20, {.f_number = 4, .focus_distance = 20}));
    EXPECT_NEAR(sharp.radius, 1, 0.01f);
    // Behind a set focus, before it, and behind the post that automatic focus finds.
    for (const auto [metres, set_focus] : {std::pair{20.0f, 2.0f}, {1.5f, 10.0f}, {20.0f, 0.0f}}) {
        const float focus = set_focus > 0 ? set_focus : 1;
        const float diameter = focal / 4 * abs(metres - focus) / metres * focal / (focus - focal);
        const float radius = diameter / 2 * 96 / 0.024f;
        const Spot spot = measure_spot(draw_point_of_light(metres, {.f_number = 4, .focus_distance = set_focus}));
        EXPECT_NEAR(spot.radius, radius, 0.05f * radius) << metres << " m, focus " << set_focus;
        EXPECT_NEAR(spot.light / sharp.light, 1, 0.05f);
    }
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
