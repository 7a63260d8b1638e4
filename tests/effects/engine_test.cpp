// Effects as the assembled engine draws them.
#include "yard.h"

#include <sprawl/app/engine.h>
#include <sprawl/effects/detail/source.h>

namespace sprawl::effects {
namespace {

using render::Layer;

/// The camera looks down on a wide floor, far from the town's own things.
class InTheEngine : public testing::Test {
protected:
    static constexpr uint kSide = 97;
    static constexpr float kHeight = 10;
    static constexpr float kPixelsAtOneMetre = kSide / 2.0f / 0.57735f;

    InTheEngine() {
        test::Town town{1};
        town.extras = {.meshes = {test::Town::plate(200, 0)}, .nodes = {{.position = {-1050, 0, -50}}}};
        engine = app::Engine::open(town.cook_into(folder)).value();
    }
    ~InTheEngine() override { EXPECT_EQ(gpu::validation_message_count(), 0u); }

    void start(render::DebugView view = {}) {
        ASSERT_TRUE(engine->start_device({.validate = true}));
        ASSERT_TRUE(engine->start_renderer({.size = uint2(kSide),
                                            .quality = render::Quality::high,
                                            .reflections = render::Reflections::off,
                                            .ambient_occlusion = false,
                                            .fog = false,
                                            .taa = false,
                                            .debug_view = view}));
    }
    void draw() {
        ASSERT_TRUE(engine->run_frame(frame, app::Clock::lock_step));
        ASSERT_TRUE(engine->finish());
    }
    /// At the pixel that shows a point, given from the floor under the eye.
    float read(Layer layer, float3 point, uint channel = 0) {
        const uint2 pixel{float2(point.x, point.z) * (kPixelsAtOneMetre / (kHeight - point.y)) + kSide / 2.0f};
        const render::LayerPixels pixels = engine->read(layer);
        return pixels.values[(pixel.y * kSide + pixel.x) * pixels.channels + channel];
    }

    jobs::Scheduler scheduler{2};
    test::TemporaryFolder folder;
    Unique<app::Engine> engine;
    const std::array<Layer, 5> layers{Layer::hdr, Layer::depth, Layer::motion, Layer::instance, Layer::color};
    app::Frame frame{
        .camera = looking({0, -1, 0}, at(-1000, kHeight, 0)).camera, .environment = {.hour = 12}, .layers = layers};
};

TEST_F(InTheEngine, AMeshParticleHasItsVelocityAndCastsAShadow) {
    start();
    constexpr float3 kStart{2, 4, 1};
    // At solar noon the sun stands due south, about 46° up.
    constexpr float3 kShadow{kStart.x, 0, kStart.z - kStart.y * 0.966f};
    draw();
    const float sunlit = read(Layer::hdr, kShadow);
    const Emitter chunk{.effect = format::Effect::debris,
                        .position = translated(at(-1000, 0, 0), kStart),
                        .velocity = {},
                        .particle_scale = 16,
                        .fall = 50};
    ASSERT_TRUE(engine->effects().add_burst(chunk));
    draw();
    EXPECT_EQ(read(Layer::instance, kStart), float(kPieceStableId + 1));
    EXPECT_EQ(read(Layer::motion, kStart), 0);
    EXPECT_LT(read(Layer::hdr, kShadow), 0.5f * sunlit);

    // Each of its points was somewhere else a moment ago, since it falls and tumbles.
    detail::Source twin{chunk, detail::Timing::once};
    detail::Moment moment;
    twin.advance(moment);
    std::array<detail::Pose, 2> poses;
    for (uint index = 0; index < 2; ++index) {
        frame.environment.seconds = moment.seconds = 0.3 + 0.05 * index;
        twin.write(moment, std::span{poses}.subspan(index));
        draw();
    }
    const float3 middle = offset_between(at(-1000, 0, 0), poses[1].position);
    const float2 pixel = round(float2(middle.x, middle.z) * (kPixelsAtOneMetre / (kHeight - middle.y)));
    const float depth = read(Layer::depth, middle);
    const float3 point = float3(pixel.x, 0, pixel.y) * (depth / kPixelsAtOneMetre) + float3(0, kHeight - depth, 0);
    const float3 before = offset_between(at(-1000, 0, 0), poses[0].position) +
                          rotate(poses[0].rotation * conjugate(poses[1].rotation), point - middle);
    const float2 moved = pixel - float2(before.x, before.z) * (kPixelsAtOneMetre / (kHeight - before.y));
    ASSERT_GT(length(moved), 0.5f);
    EXPECT_LT(distance(float2(read(Layer::motion, middle, 0), read(Layer::motion, middle, 1)), moved), 0.05f);
    EXPECT_NEAR(read(Layer::motion, {-3, 0, 3}), 0, 1e-3);
}

TEST_F(InTheEngine, TheSectorsViewPaintsANodeInTheColourOfItsSectorsBox) {
    start(render::DebugView::sectors);
    draw();
    const std::span<const format::SectorInfo> sectors = engine->world().manifest().sectors;
    const auto floor =
        std::ranges::find_if(sectors, [](const format::SectorInfo& sector) { return sector.bounds.low.x < -1000; });
    const float4 colour = unpack_unorm4x8(std::uint32_t(hash_mix(floor - sectors.begin())) | 0xff202020);
    for (uint channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(read(Layer::color, {1, 0, 1}, channel), colour[channel], 0.01);

    // Beyond the floor's long side, only its box shows.
    frame.camera.eye = at(floor->bounds.high.x, floor->bounds.high.y + kHeight, 100);
    draw();
    EXPECT_NEAR(read(Layer::color, {0, 0, 2}), colour.x, 0.01);
    EXPECT_EQ(read(Layer::color, {2, 0, 2}), 0);
}

}  // namespace
}  // namespace sprawl::effects
