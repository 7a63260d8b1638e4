#include "geometry_probe_shader.h"
#include "stage.h"

#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/extension.h>

#include <random>

namespace sprawl::test {
namespace {

using GeometryProducts = DeviceTest;

/// Overwrites the motion layer, once the frame has no more use for it.
class Probe final : public render::Extension {
public:
    explicit Probe(Probed probed) : probed_{probed} {}

    render::Settings settings(uint2 size = {65, 49}) const {
        render::Settings settings = plain_settings(size);
        settings.extensions = self_;
        if (probed_ == Probed::overdraw) settings.debug_view = render::DebugView::overdraw;
        if (probed_ == Probed::traced_set) settings.debug_view = render::DebugView::traced_set;
        return settings;
    }

    std::span<const shader::Program* const> programs() const override { return programs_; }

    void add_passes(render::Hook hook, const render::FrameContext& frame, render::ViewImages& images) const override {
        if (hook != render::Hook::over_picture) return;
        const render::FrameResources& resources = frame.graph.state<render::FrameState>().views[0].resources;
        const render::GeometryResources& geometry = resources.geometry;
        graph::Pass pass = frame.graph.pass("probe");
        GeometryProbeArgs args{
            .frame = pass.read(frame.constants), .values = pass.modify(images.motion), .probed = probed_};
        if (probed_ == Probed::traced_set) args.traced = resources.tracing.scene.read_set(pass);
        if (probed_ == Probed::overdraw) args.overdraw = pass.read(geometry.visibility.overdraw);
        if (probed_ == Probed::blended_depths) args.blended = geometry.blended.read(pass);
        if (probed_ == Probed::rain_cover) args.cover = resources.shadows.read_cover(pass);
        pass.dispatch_over<probe_geometry>(frame.size(), args);
    }

private:
    Probed probed_;
    std::array<render::Extension*, 1> self_{this};
    std::array<const shader::Program*, 1> programs_{&shader::program_of<probe_geometry>()};
};

Triangles wall(float z, float half_side) { return rectangle({0, 0, z}, {half_side, 0, 0}, {0, half_side, 0}); }

TEST_F(GeometryProducts, TheTracedSetHoldsWhatIsLargeOnEverySideAndWhatIsSmallerNearTheViewInSlotOrder) {
    Probe probe{Probed::traced_set};
    Stage stage{probe.settings()};
    const Triangles cube = box({}, float3(1.0f));
    const scene::GeometryId geometry = stage.scene.add_geometry(stage.make_mesh({{cube, 0}, {cube, 0.1f}}, {})).value();
    struct Case {
        float metres, scale, level_ahead, level_behind;
    };
    constexpr Case kCases[] = {{10, 1, 0, 0},   {100, 1, 1, -1}, {200, 1, -1, -1},  {20, 0.1f, -1, -1},
                               {500, 30, 0, 0}, {900, 30, 0, 0}, {1400, 10, 1, -1}, {1800, 100, -1, -1}};
    std::mt19937 random{2};
    std::vector<float> levels, slots;
    for (int slot = 0; slot < 300; ++slot) {
        const auto [metres, scale, level_ahead, level_behind] = kCases[random() % std::size(kCases)];
        const bool is_ahead = slot % 2 == 0;
        const float bearing = is_ahead ? kPi + 0.5f * sin(float(slot)) : 1.8f * sin(float(slot));
        const float level = is_ahead ? level_ahead : level_behind;
        EXPECT_TRUE(stage.scene.add_instance({.geometry = geometry,
                                              .position = at(metres * sin(bearing), 0, metres * cos(bearing)),
                                              .scale = float3(scale)}));
        levels.push_back(level);
        if (level >= 0) slots.push_back(float(slot));
    }
    slots.resize(levels.size(), -1);
    const Picture set = stage.draw(render::Layer::motion);
    for (std::size_t index = 0; index < levels.size(); ++index) {
        ASSERT_EQ(set.values[2 * index], slots[index]) << index;
        ASSERT_EQ(set.values[2 * index + 1], levels[index]) << index;
    }
}

TEST_F(GeometryProducts, OverdrawCountsWhatOcclusionCullingLeaves) {
    Probe probe{Probed::overdraw};
    Stage stage{probe.settings()};
    stage.add(wall(-10, 50) + wall(-11, 2) + wall(-12, 2));
    stage.add(wall(-40, 4));
    const Picture first = stage.draw(render::Layer::motion);
    EXPECT_EQ(first.middle(), 4);
    EXPECT_EQ(first.at(0, 0), 1);
    EXPECT_EQ(stage.draw(render::Layer::motion).middle(), 3);
}

TEST_F(GeometryProducts, BlendedLayersAreTheNearestTwoInFrontOfWhatIsOpaque) {
    Probe probe{Probed::blended_depths};
    // Wide enough for the tiles' bits to take two words.
    Stage stage{probe.settings({1201, 9})};
    stage.snapshot.camera.vertical_fov = 2 * atan(4.5f / 600);
    const format::Material glass{.flags = format::kMaterialBlended};
    const auto pane = [](float metres, float left, float right) {
        return rectangle(float3((left + right) / 2, 0, -1) * metres, {(right - left) / 2 * metres, 0, 0}, {0, 1, 0});
    };
    stage.add(pane(8, -0.6f, 0.9f), glass);
    stage.add(pane(4, -0.2f, 0.2f), glass);
    stage.add(pane(6, -0.4f, 0.8f), glass);
    stage.add(pane(7, 0.4f, 0.6f));
    const Picture layers = stage.draw(render::Layer::motion);
    const auto depths_at = [&](uint x) { return float2(layers.at(x, 4, 0), layers.at(x, 4, 1)); };
    EXPECT_LT(distance(depths_at(600), float2(4, 6)), 0.02f);
    EXPECT_LT(distance(depths_at(900), float2(6, -1)), 0.02f);
    EXPECT_LT(distance(depths_at(1050), float2(6, 8)), 0.02f);
    EXPECT_LT(distance(depths_at(300), float2(8, -1)), 0.02f);
    for (const uint x : {10u, 238u, 1143u, 1200u}) EXPECT_TRUE(depths_at(x) == float2(-1.0f)) << x;
}

TEST_F(GeometryProducts, TheCoverFromRainIsTheHighestSurfaceEvenOfGlassOrBehindTheEye) {
    Probe probe{Probed::rain_cover};
    Stage stage{probe.settings({71, 49})};
    stage.snapshot.environment.weather = scene::Weather::rain;
    const scene::Instance far_off{.position = at(-9000.1, 0, 7000.3)};
    stage.add(floor_at(0, 100), {}, far_off);
    stage.add(box({10, 4, 12}, {2.4f, 1, 1.4f}), {.flags = format::kMaterialBlended}, far_off);
    stage.look({-9000.1, 2, 7000.3}, {0, 0, -1});
    const Picture tops = stage.draw(render::Layer::motion);
    EXPECT_NEAR(tops.at(35 + 12, 24 + 13), 3, 0.01f);
    EXPECT_NEAR(tops.at(35 + 13, 24 + 13), -2, 0.01f);
    EXPECT_NEAR(tops.at(35 + 12, 24 + 14), -2, 0.01f);
    EXPECT_EQ(tops.at(0, 24), -1000) << "outside the map";
    stage.snapshot.environment.weather = scene::Weather::clear;
    EXPECT_EQ(stage.draw(render::Layer::motion).middle(), -1000);
}

}  // namespace
}  // namespace sprawl::test
