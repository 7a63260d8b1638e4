#include "mirror_street.h"
#include "poison_shader.h"

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/extension.h>

namespace sprawl::test {
namespace {

using namespace mirror;
using render::Layer;

using Reflections = DeviceTest;

TEST_F(Reflections, AMirrorIsExactToAPixelNearAndFarAndFromBehindAPost) {
    for (const auto& [scale, origin] : {std::pair{0.1f, Metres3{}}, {1.0f, {12000, 0, -9000}}, {150.0f, {}}}) {
        Street street{0, scale, origin};
        // It lies on screen between the floor's pixels and the sign, so every ray must pass behind it.
        street.stage.add(rectangle({0, 1.75f, -2}, {3, 0, 0}, {0, 0.02f, 0}), {}, street.placed());
        const float sign = street.sign_radiance();
        const Picture light = street.stage.draw(Layer::hdr);
        int inside = 0;
        for (uint y = 80; y < kSize.y; ++y) {
            for (uint x = 0; x < kSize.x; ++x) {
                const float3 image = float3(0, 2, 0) + street.stage.ray(x, y) * 12;
                const float from_edge = min(3 - abs(image.x - 1), 1.5f - abs(image.y + 2.5f));
                if (abs(from_edge) < 12 * 2 * tan(radians(30.0f)) / kSize.y) continue;
                inside += from_edge > 0;
                ASSERT_NEAR(light.at(x, y) / sign, from_edge > 0 ? 1 : 0, 0.03f) << x << "," << y << " at " << scale;
            }
        }
        EXPECT_GT(inside, 1000);
    }
}

TEST_F(Reflections, AMirrorsRaysLandWithinAPixelOfTheirTrueHits) {
    // Each tile of the sign is as bright as its number, and a little larger than a pixel.
    constexpr int kColumns = 48, kRows = 24;
    constexpr float kTile = 0.125f, kPixel = 12 * 2 * 0.57735f / kSize.y;
    Street street{0, 1, {}, kSign, rectangle({0, 0, 50}, {1, 0, 0}, {0, 1, 0})};
    const auto tile = street.stage.make_mesh({{rectangle({}, {kTile / 2, 0, 0}, {0, kTile / 2, 0})}},
                                             {.flags = format::kMaterialUnlit});
    const scene::GeometryId geometry = street.stage.scene.add_geometry(tile).value();
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            ASSERT_TRUE(street.stage.scene.add_instance(
                {.geometry = geometry,
                 .position = at(-2 + (column + 0.5) * kTile, 1 + (row + 0.5) * kTile, -12),
                 .tint = 0xffff0000u | uint(100 + 3 * column) | uint(100 + 6 * row) << 8}));
        }
    }
    const Picture mirrored = street.after(1);
    int visible = 0, near = 0;
    for (uint y = 80; y < kSize.y; ++y) {
        for (uint x = 0; x < kSize.x; ++x) {
            const float3 image = float3(0, 2, 0) + street.stage.ray(x, y) * 12;
            const float2 truth{image.x + 2, -image.y - 1};
            if (min_lane(min(truth, float2(kColumns, kRows) * kTile - truth)) < kPixel / 2) continue;
            const float3 bytes = render::linear_to_srgb(mirrored.rgb(x, y) / max(mirrored.at(x, y, 2), 1e-9f)) * 255.0f;
            const float2 found = (round((float2(bytes.xy) - 100.0f) / float2(3, 6)) + 0.5f) * kTile;
            ++visible;
            near += max_lane(abs(found - truth)) <= kPixel + kTile / 2;
        }
    }
    RecordProperty("near", std::to_string(near) + " of " + std::to_string(visible));
    EXPECT_GT(visible, 1000);
    EXPECT_GE(near, 0.999 * visible);
}

/// Runs the reflections by themselves on inputs that it may first spoil, and shows what they give as the radiance.
class Poisoner final : public render::Extension {
public:
    std::span<const shader::Program* const> programs() const override { return programs_; }

    void add_passes(render::Hook hook, const render::FrameContext& frame, render::ViewImages& images) const override {
        if (hook != render::Hook::after_lighting) return;
        graph::Pass spoil = frame.graph.pass("poison");
        spoil.dispatch_over<poison_pixels>(kSize, {spoil.modify(images.radiance), spoil.modify(images.motion), is_on});
        const render::CameraData& camera = frame.data.camera;
        const render::ScreenReflections found = render::add_screen_reflections(
            frame.graph,
            {images.depth, images.normal,
             frame.graph.state<render::FrameState>().views[0].resources.surfaces.gbuffer.finish, 0, images.motion,
             images.radiance, camera.view.to_clip, camera.to_steady_clip, camera.to_previous_clip, frame.data.number});
        graph::Pass show = frame.graph.pass("show");
        show.dispatch_over<show_reflections>(kSize, {found.read(show), show.modify(images.radiance)});
    }

    bool is_on = false;

private:
    std::array<const shader::Program*, 2> programs_{&shader::program_of<poison_pixels>(),
                                                    &shader::program_of<show_reflections>()};
};

TEST_F(Reflections, ANanOrAnInfinityNeitherSpreadsNorStays) {
    Poisoner poisoner;
    const std::array<render::Extension*, 1> extensions{&poisoner};
    render::Settings settings = reflecting(render::Reflections::off);
    settings.extensions = extensions;
    Street street{0.25f, 1, {}, kSign, sign_ahead(), settings};
    const auto after = [&](int frames) {
        float sum = 0;
        for (int frame = 0; frame < frames; ++frame) sum = sum_of(street.stage.draw(Layer::hdr));
        return sum;
    };
    const float clean = after(16);
    poisoner.is_on = true;
    // Rays that land on one pixel in eight are lost, and no others.
    const float left = after(12) / clean;
    EXPECT_GT(left, 0.85f);
    EXPECT_LT(left, 0.96f);
    poisoner.is_on = false;
    EXPECT_NEAR(after(40) / clean, 1, 0.04f);
}

TEST_F(Reflections, ConvergeToEmbreesAnswerAtEveryTracedRoughnessAndHoldStill) {
    for (const float roughness : {0.1f, 0.2f, 0.3f, 0.4f}) {
        Street street{roughness};
        const float sign = street.sign_radiance();
        const Picture settled = street.after(31), next = street.after(1);
        const auto [energy, error] = street.compare(settled, sign);
        float change = 0;
        for (std::size_t index = 0; index < next.values.size(); index += 3)
            change += abs(next.values[index] - settled.values[index]);
        RecordProperty("energy at " + std::to_string(roughness), std::to_string(energy));
        EXPECT_NEAR(energy, 1, 0.03f) << roughness;
        EXPECT_LT(error, 0.15f) << roughness;
        EXPECT_LT(change / sum_of(settled), 0.04f) << roughness;
    }
}

TEST_F(Reflections, DoNotDependOnTheExposure) {
    Street bright{0.3f}, dim{0.3f, 1, {}, {.base_colour = {0.04f, 0, 0, 1}, .flags = format::kMaterialUnlit}};
    EXPECT_NEAR(sum_of(bright.after(12)) / sum_of(dim.after(12)), 100, 1);
}

TEST_F(Reflections, OfWhatIsGoneFadeWithinFourFramesAndAtOnceAfterACut) {
    for (const float roughness : {0.15f, 0.4f}) {
        Street street{roughness};
        const float before = sum_of(street.after(30));
        street.stage.scene.remove_instance(street.sign);
        EXPECT_LT(sum_of(street.after(4)), 0.1f * before) << roughness;
        street.stage.snapshot.is_cut = true;
        EXPECT_LT(sum_of(street.after(1)), 1e-3f * before);
    }
}

TEST_F(Reflections, LeaveNoTrailWhenTheCameraOrTheSignMoves) {
    for (const bool sign_moves : {false, true}) {
        Street street{0.2f};
        const float sign = street.sign_radiance();
        for (int step = -20; step <= 0; ++step) {
            if (step > -20) street.after(1);
            sign_moves ? street.move_sign(float(step) * 0.15f) : street.stand_at(float(step) * 0.15f);
        }
        const auto [energy, error] = street.compare(street.after(1), sign);
        EXPECT_NEAR(energy, 1, 0.1f) << sign_moves;
        EXPECT_LT(error, sign_moves ? 0.32f : 0.15f) << sign_moves;
    }
}

}  // namespace
}  // namespace sprawl::test
