#include "support/town.h"

#include <sprawl/app/engine.h>
#include <sprawl/jobs/scheduler.h>

#include <gtest/gtest.h>

namespace sprawl::app {
namespace {

using render::Layer;
using Values = std::vector<float>;

constexpr uint2 kSize{64u, 40u};
constexpr std::array kLayers{Layer::color,  Layer::hdr,      Layer::depth,
                             Layer::motion, Layer::instance, Layer::reflections};
constexpr float3 kDrift{6, 0, 0};

WorldPosition place(float x, float y, float z) { return translated({}, {x, y, z}); }

void expect_done(const Result<>& result) { ASSERT_TRUE(result) << result.error().message.c_str(); }

/// A wet night in a small town, with smoke and a stain on a platform.
class Night {
public:
    explicit Night(unsigned workers) : scheduler_{workers} {
        test::Town town{2};
        town.extras.meshes = {test::Town::plate(60, 0)};
        town.extras.nodes.push_back({.position = {40, 6, 40}, .streaming_distance = 300});
        town.extras.lights.push_back({{52, 10, 52}, {.intensity = float3(900.0f), .range = 30}, 80});
        engine_ = Engine::open(town.cook_into(folder_)).value();
        expect_done(engine_->start_device({.validate = true}));
        expect_done(engine_->start_renderer({.size = kSize, .quality = render::Quality::medium}));
        EXPECT_TRUE(engine_->effects().add_emitter(
            {.effect = format::Effect::smoke, .position = place(52, 6, 52), .rate = 200}));
        EXPECT_TRUE(engine_->effects().add_decal({.position = place(50, 6, 52), .half_size = float3(2.0f)}));
    }
    ~Night() { EXPECT_EQ(gpu::validation_message_count(), 0u); }

    /// It drifts east, and looks north at the smoke.
    [[nodiscard]] scene::Camera camera() const {
        return {translated(place(50, 9, 60), kDrift * float(seconds_)), scene::looking_along({0, -0.3f, -1})};
    }
    [[nodiscard]] Sensor sensor(uint number) const {
        return {{number, camera(), kSize, {kLayers.begin(), kLayers.end()}, true}, kDrift};
    }
    [[nodiscard]] Frame frame() const { return {.camera = camera(), .velocity = kDrift, .layers = kLayers}; }

    void step(Frame frame, const std::vector<Sensor>& sensors = {}) {
        frame.environment = {.hour = 22, .weather = scene::Weather::rain, .seconds = seconds_};
        frame.keeps_jitter = true;
        frame.sensors = sensors;
        expect_done(engine_->run_frame(frame, Clock::lock_step));
        expect_done(engine_->finish());
        seconds_ += 0.05;
    }

    [[nodiscard]] Values read(uint camera, std::span<const Layer> layers = kLayers) const {
        Values all;
        for (const Layer layer : layers)
            std::ranges::copy(engine_->read(layer, camera).values, std::back_inserter(all));
        return all;
    }
    [[nodiscard]] bool has_motion(uint camera) const {
        return std::ranges::any_of(read(camera, std::array{Layer::motion}),
                                   [](float pixels) { return abs(pixels) > 0.1f; });
    }

private:
    jobs::Scheduler scheduler_;
    test::TemporaryFolder folder_;
    Unique<Engine> engine_;
    double seconds_ = 0;
};

TEST(Sensors, SeeWhatTheMainViewWouldWhereverThatIsAndAtAnyWorkerCount) {
    constexpr int kFrames = 4;
    Values expected;
    {
        Night night{1};
        for (int index = 0; index < kFrames; ++index) night.step(night.frame());
        expected = night.read(0);
        EXPECT_TRUE(night.has_motion(0));
    }
    Night night{6};
    for (int index = 0; index < kFrames; ++index) {
        Sensor other = night.sensor(8);
        other.view.camera.orientation = scene::looking_along({1, 0, 0});
        other.view.size = {33u, 70u};
        other.is_drawn = index != 1;
        night.step({.camera = {place(-9000, 2, 9000)}, .draws_view = index % 2 == 0}, {other, night.sensor(3)});
    }
    EXPECT_TRUE(night.read(3) == expected);
    EXPECT_EQ(night.read(8, std::array{Layer::depth}).size(), 33u * 70u);
}

TEST(Sensors, EachHasHistoriesOfItsOwnUntilItIsCutOrLeftOut) {
    Night night{2};
    night.step(night.frame(), {night.sensor(1), night.sensor(2)});
    night.step(night.frame(), {night.sensor(2)});
    Sensor cut = night.sensor(3);
    night.step(night.frame(), {night.sensor(2), cut});
    cut = night.sensor(3);
    cut.view.is_cut = true;
    night.step(night.frame(), {night.sensor(1), night.sensor(2), cut, night.sensor(4)});
    EXPECT_TRUE(night.has_motion(0));
    EXPECT_TRUE(night.read(2) == night.read(0));
    EXPECT_FALSE(night.has_motion(4));
    EXPECT_TRUE(night.read(1) == night.read(4));
    EXPECT_TRUE(night.read(3) == night.read(4));

    night.step({.camera = night.camera(), .draws_view = false});
    night.step(night.frame(), {night.sensor(2), night.sensor(5)});
    EXPECT_TRUE(night.read(2) == night.read(5));
    EXPECT_TRUE(night.read(0) == night.read(5));
}

}  // namespace
}  // namespace sprawl::app
