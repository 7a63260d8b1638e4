#include "reference_tracer.h"

#include <sprawl/render/detail/sky/daylight.h>

#include <functional>
#include <random>

namespace sprawl::test {
namespace {

using render::Layer;
using Shadows = DeviceTest;

constexpr uint2 kShadowSize{160u, 120u};
constexpr scene::Environment kMoonless{.hour = 0, .weather = scene::Weather::fog};
constexpr format::Light kBulb{.intensity = float3(20000.0f), .range = 40};

render::Settings settings_with(bool shadows, render::Quality quality = render::Quality::medium) {
    render::Settings settings = plain_settings(kShadowSize);
    settings.shadows = shadows;
    settings.quality = quality;
    return settings;
}

/// The light at each pixel with shadows, over that without.
Picture lit_share(const std::function<void(Stage&)>& build) {
    std::vector<Picture> pictures;
    for (const bool shadows : {true, false}) {
        Stage stage{settings_with(shadows)};
        build(stage);
        pictures.push_back(stage.draw(Layer::hdr));
    }
    std::ranges::transform(pictures[0].values, pictures[1].values, pictures[0].values.begin(), std::divides{});
    return pictures[0];
}

/// Each part is an instance, so that small ones are culled by what they can shade.
struct Yard {
    std::vector<Triangles> parts{floor_at(0, 200)};
    float3 eye{0, 12, 10};
    double offset = 0;

    void build(Stage& stage) const {
        for (const Triangles& part : parts) stage.add(part, {}, {.position = at(offset, 0, -offset)});
        stage.look({eye.x + offset, eye.y, eye.z - offset}, {0, -0.9f, -1});
    }

    /// Compares the pixels whose neighbours Embree finds all lit or all shaded. `to_light` ends at the light.
    void expect_agreement(const Picture& share, const std::function<std::optional<float3>(float3)>& to_light) const {
        Triangles all;
        for (const Triangles& part : parts) all = all + part;
        const ReferenceTracer reference{all};
        Stage lens{plain_settings(kShadowSize)};
        lens.look({}, {0, -0.9f, -1});
        const auto is_blocked = [&](uint x, uint y) -> std::optional<bool> {
            const float3 point = eye + lens.ray(x, y) * reference.trace(eye, lens.ray(x, y), 0);
            const std::optional<float3> way = abs(point.y) < 1e-3f ? to_light(point) : std::nullopt;
            return way ? std::optional{reference.trace(point, *way, 0.01f / length(*way)) < 1} : std::nullopt;
        };
        int counts[2] = {}, wrong = 0;
        for (uint y = 1; y + 1 < kShadowSize.y; ++y) {
            for (uint x = 1; x + 1 < kShadowSize.x; ++x) {
                const std::optional<bool> blocked = is_blocked(x, y);
                bool is_plain = blocked.has_value();
                for (uint other = 0; other < 9 && is_plain; ++other)
                    is_plain = is_blocked(x + other % 3 - 1, y + other / 3 - 1) == blocked;
                if (!is_plain) continue;
                ++counts[*blocked];
                wrong += *blocked ? share.at(x, y) > 0.6f : share.at(x, y) < 0.8f;
            }
        }
        EXPECT_GT(counts[0], 500);
        EXPECT_GT(counts[1], 200);
        EXPECT_LE(wrong, counts[1] / 50) << "of " << counts[1] << " shaded";
    }
};

Yard cluttered_yard() {
    Yard yard;
    yard.parts.push_back(box({-22, 12, -4}, {6, 12, 9}));
    std::mt19937 random{5};
    std::uniform_real_distribution<float> any{-1, 1};
    for (int count = 0; count < 60; ++count) {
        // Some hang above and behind the eye, out of its view.
        const float3 centre{20 * any(random), count % 4 == 0 ? 22 : 2.5f + any(random), 18 * any(random) - 3};
        yard.parts.push_back(box(centre, {1 + 0.4f * any(random), 0.4f, 1 + 0.4f * any(random)}));
    }
    return yard;
}

TEST_F(Shadows, CascadesOfLargeAndSmallCastersAgreeWithEmbreeAtTheWorldsCentreAndCorner) {
    Yard yard = cluttered_yard();
    for (const auto& [hour, offset] : {std::pair{9.0f, 0.0}, {14.5f, 0.0}, {14.5f, 15360.0}}) {
        SCOPED_TRACE(testing::Message() << hour << " h, at " << offset);
        yard.offset = offset;
        const Picture share = lit_share([&](Stage& stage) {
            stage.snapshot.environment.hour = hour;
            yard.build(stage);
        });
        yard.expect_agreement(share, [&](float3) { return render::sun_direction(hour) * 1000.0f; });
    }
}

TEST_F(Shadows, PointAndSpotLightsAgreeWithEmbreeAndAreTheSameAtTheWorldsCorner) {
    const float3 place{1, 6.5f, -3};
    format::Light spot = kBulb;
    spot.direction = normalize(float3(0.4f, -1, 0));
    spot.cos_inner = 0.55f;
    spot.cos_outer = 0.45f;
    Yard yard = cluttered_yard();
    for (const format::Light& light : {kBulb, spot}) {
        const auto draw = [&](double offset) {
            yard.offset = offset;
            return lit_share([&](Stage& stage) {
                stage.snapshot.environment = kMoonless;
                yard.build(stage);
                EXPECT_TRUE(stage.scene.add_light({at(place.x + offset, place.y, place.z - offset), light}));
            });
        };
        const Picture share = draw(0);
        yard.expect_agreement(share, [&](float3 point) -> std::optional<float3> {
            const bool is_bright =
                distance(place, point) < 16 && dot(normalize(point - place), light.direction) > light.cos_inner;
            return is_bright ? std::optional{place - point} : std::nullopt;
        });
        EXPECT_TRUE(share.values == draw(15360).values);
    }
}

TEST_F(Shadows, NeitherAHousingNorASignPutsOutItsLight) {
    const format::Light neon{.intensity = float3(9000.0f), .range = 40, .radius = 1.25f};
    for (const auto& [light, body] :
         {std::pair{kBulb, box({0, 4, 0}, float3(0.25f))}, {neon, rectangle({0, 4, -0.2f}, {1, 0, 0}, {0, 1, 0})}}) {
        const Picture share = lit_share([&](Stage& stage) {
            stage.snapshot.environment = kMoonless;
            Yard{}.build(stage);
            stage.add(body, {.flags = format::kMaterialDoubleSided});
            EXPECT_TRUE(stage.scene.add_light({at(0, 4, 0), light}));
        });
        EXPECT_GT(std::ranges::min(share.values), 0.97f);
    }
}

TEST_F(Shadows, CascadesHoldStillAsTheCameraSlides) {
    Stage stage{settings_with(true, render::Quality::low)};
    stage.add(floor_at(0, 200));
    stage.add(box({0, 30, 0}, {1.5f, 0.1f, 1.5f}), {}, {.rotation = Quat::from_axis_angle({0, 1, 0}, 0.5f)});
    const float3 sun = render::sun_direction(stage.snapshot.environment.hour);
    const float3 shadow = sun * (-30 / sun.y);
    constexpr float kHeight = 6;
    const float pixel = kHeight * (stage.ray(1, 0).x - stage.ray(0, 0).x);
    const auto draw = [&](uint steps) {
        stage.look({shadow.x + float(steps) * pixel, kHeight, shadow.z}, {0, -1, 0});
        return stage.draw(Layer::hdr);
    };
    const Picture first = draw(0);
    const float contrast = first.at(0, 0) - first.middle();
    ASSERT_GT(contrast, first.middle());
    for (const uint steps : {1u, 4u, 7u}) {
        const Picture moved = draw(steps);
        for (uint y = 0; y < kShadowSize.y; ++y) {
            for (uint x = 0; x + steps < kShadowSize.x; ++x)
                ASSERT_NEAR(moved.at(x, y), first.at(x + steps, y), 0.03f * contrast) << steps;
        }
    }
}

/// A lamp over a floor, seen aslant, with a plate that can hang between them.
struct LampStage : Stage {
    scene::Instance plate{};

    LampStage() : Stage{settings_with(true, render::Quality::low)} {
        snapshot.environment = kMoonless;
        add(floor_at(0, 200));
        plate.geometry = scene.add_geometry(make_mesh({{box({0, 4, 0}, {0.5f, 0.05f, 0.5f})}}, {})).value();
        look({0, 3, 9}, {0, -3, -9});
    }
    scene::LightId add_lamp(double x, float candela) {
        return scene.add_light({at(x, 6, 0), {.intensity = float3(candela), .range = 8}}).value();
    }
    float light() { return draw(Layer::hdr).middle(); }
};

TEST_F(Shadows, ALampsShadowFollowsWhatMovesAndGoesWithIt) {
    LampStage stage;
    stage.add_lamp(0, 20000);
    scene::Instance plate = stage.plate;
    plate.position = at(3, 0, 0);
    const scene::InstanceId id = stage.scene.add_instance(plate).value();
    const float lit = stage.light();
    const auto move_to = [&](double x) {
        plate.position = at(x, 0, 0);
        stage.scene.move_instance(id, plate);
        return stage.light();
    };
    EXPECT_EQ(move_to(2), lit);
    EXPECT_LT(move_to(0), 0.1f * lit);
    EXPECT_EQ(move_to(-2), lit);
    EXPECT_LT(move_to(0), 0.1f * lit);
    stage.scene.remove_instance(id);
    EXPECT_EQ(stage.light(), lit);
}

TEST_F(Shadows, AShadowFadesAsItsMapIsLostToBrighterLampsAndWonBack) {
    LampStage stage;
    stage.add_lamp(0, 2000);
    const float lit = stage.light();
    EXPECT_TRUE(stage.scene.add_instance(stage.plate));
    stage.snapshot.is_cut = true;
    float light = stage.light();
    const float contrast = lit - light;
    ASSERT_GT(contrast, 0.5f * lit);
    const auto settle = [&] {
        for (int frame = 0; frame < 16; ++frame) {
            const float before = std::exchange(light, stage.light());
            EXPECT_NEAR(light, before, 0.1f * contrast);
        }
        return light;
    };
    // In view, but too far off to light the middle of the picture.
    std::vector<scene::LightId> rivals;
    for (int count = 0; count < 8; ++count) rivals.push_back(stage.add_lamp(8 + 0.1 * count, 50000));
    settle();
    EXPECT_NEAR(settle(), lit, 0.02f * contrast);
    for (const scene::LightId rival : rivals) stage.scene.remove_light(rival);
    EXPECT_NEAR(settle(), lit - contrast, 0.02f * contrast);
}

TEST_F(Shadows, BlendedThingsAreNeitherOpaqueNorCasters) {
    const Picture share = lit_share([&](Stage& stage) {
        Yard{}.build(stage);
        const float floor_depth = stage.draw(Layer::depth).middle();
        stage.add(box({0, 4, 0}, {6, 0.1f, 6}), {.base_colour = {1, 1, 1, 0.2f}, .flags = format::kMaterialBlended});
        EXPECT_EQ(stage.draw(Layer::depth).middle(), floor_depth);
    });
    EXPECT_GT(std::ranges::min(share.values), 0.99f);
}

}  // namespace
}  // namespace sprawl::test
