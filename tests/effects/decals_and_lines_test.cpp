#include "yard.h"

namespace sprawl::effects {
namespace {

using format::DecalMaterial;
using Decals = WithYard;
using Nodes = WithYard;
using DebugLines = WithYard;
using Numbers = std::vector<double>;

TEST_F(Decals, TheyMoveFadeAndKeepTheirOrder) {
    const DecalId lasting = yard.system.add_decal({.material = DecalMaterial::oil, .position = at(0, 0, 50)}).value();
    ASSERT_TRUE(yard.system.add_decal(
        {.material = DecalMaterial::skid, .position = at(0, 0, -9), .opacity = 0.8f, .lifetime = 4}));
    yard.run();
    ASSERT_EQ(yard.effects.decals.size(), 1u) << "the other is behind the camera";
    yard.system.move_decal(lasting, at(1, 0, -8), {});
    yard.run(1, 3);
    ASSERT_EQ(yard.effects.decals.size(), 2u);
    EXPECT_EQ(yard.effects.decals[0].centre, float3(1, -2, -8));
    EXPECT_NEAR(yard.effects.decals[1].opacity, 0.4f, 1e-5);
    yard.system.remove_decal(lasting);
    yard.system.remove_decal(lasting);
    yard.run(1, 1.01);
    EXPECT_TRUE(yard.effects.decals.empty());
    EXPECT_EQ(yard.system.add_decal({.opacity = 2}).error().code, ErrorCode::bad_input);
}

TEST_F(Decals, AFullTableDropsTheOldestThatFades) {
    for (uint index = 0; index < scene::kMaxDecals + 2; ++index) {
        const auto lifetime = index == 7 || index == 9 ? std::optional{60.0f} : std::nullopt;
        ASSERT_TRUE(yard.system.add_decal({.position = at(0, 0, -9), .lifetime = lifetime, .seed = index}));
    }
    EXPECT_EQ(yard.system.add_decal({}).error().code, ErrorCode::full);
    yard.run();
    ASSERT_EQ(yard.effects.decals.size(), scene::kMaxDecals);
    EXPECT_EQ(yard.effects.decals[7].seed, 8u);
    EXPECT_EQ(yard.effects.decals[8].seed, 10u);
}

TEST_F(Nodes, TheyRunWhileInRangeAndABadOneIsReported) {
    const auto node = [](std::uint32_t type, double z, prefab::Properties properties) {
        return prefab::DataNode{.type = type,
                                .position = {0, 1, z},
                                .half_size = float3(0.5f),
                                .properties = std::move(properties),
                                .streaming_distance = 60};
    };
    Yard street{
        {node(kParticlesType, -20, {{"effect", "sparks"}, {"rate", Numbers{300}}, {"fall", Numbers{1}}}),
         node(kParticlesType, -20, {{"effect", "litter"}}), node(kParticlesType, -20, {{"effect", "fire"}}),
         node(kDecalType, -10, {{"material", "poster"}, {"colour", Numbers{1, 0, 0.5}}, {"fade_angle", Numbers{90}}})}};
    ASSERT_TRUE(street.system.add_decal({.material = DecalMaterial::skid, .position = at(0, 0, -9)}));
    const test::CapturedLog log;
    street.walk.settle(world::at(0, 0));
    ASSERT_EQ(log.lines().size(), 1u);
    EXPECT_TRUE(log.lines()[0].contains("is left out"));

    street.run();
    EXPECT_EQ(street.effects.sprites.back().opacity, 0) << "it fades in";
    street.run(60);
    EXPECT_NEAR(street.effects.sprites.size(), 300 * 2 * 0.675, 30);
    EXPECT_GT(street.effects.sprites.back().opacity, 1);
    for (const scene::Sprite& spark : street.effects.sprites) EXPECT_GE(street.place_of(spark).y, -1e-4);
    EXPECT_FALSE(street.pieces().empty());
    ASSERT_EQ(street.effects.decals.size(), 2u);
    EXPECT_EQ(street.effects.decals[0].material, DecalMaterial::poster) << "under the game's, though it came later";
    EXPECT_EQ(street.effects.decals[0].colour, float3(1, 0, 0.5f));
    EXPECT_NEAR(street.effects.decals[0].least_facing, 0, 1e-6);

    street.walk.settle(world::at(0, 2000));
    street.run();
    EXPECT_TRUE(street.effects.sprites.empty() && street.pieces().empty());
    EXPECT_EQ(street.effects.decals.size(), 1u);
}

TEST_F(DebugLines, ShapesHaveTheirSizesAndLastOneFrame) {
    DebugDraw& debug = yard.system.debug();
    const auto total_length = [&] {
        yard.run();
        float metres = 0;
        for (const scene::DebugLine& line : yard.effects.lines) metres += length(offset_between(line.from, line.to));
        return metres;
    };
    debug.box(at(5, 5, 5), {1, 2, 3}, Quat::from_axis_angle({0, 1, 0}, 1));
    EXPECT_NEAR(total_length(), 8 * (1 + 2 + 3), 1e-3);
    debug.sphere(at(5, 5, 5), 2);
    EXPECT_NEAR(total_length(), 3 * 4 * kPi, 0.15);
    debug.axes({}, {}, 2);
    EXPECT_NEAR(total_length(), 3 * 2 * (1 + 4 * sqrt(0.045f)), 1e-3);
    debug.frustum({{.vertical_fov = radians(90.0f), .near_plane = 1}, 1}, 3);
    EXPECT_NEAR(total_length(), 4 * 2 + 4 * 6 + 4 * 2 * sqrt(3.0f), 1e-3);
    debug.arrow({}, at(0, 10, 0));
    yard.run();
    for (const scene::DebugLine& line : yard.effects.lines)
        EXPECT_LE(max(line.from.fixed.y, line.to.fixed.y), at(0, 10, 0).fixed.y);
    EXPECT_EQ(total_length(), 0);
}

TEST(DebugLineJobs, ManyJobsGiveOneOrderAndTooManyOneWarning) {
    jobs::Scheduler scheduler{16};
    DebugDraw debug;
    scene::Effects effects;
    const test::CapturedLog log;
    for (const uint count : {5000u, scene::kMaxDebugLines + 100}) {
        jobs::Builder chain;
        chain.parallel_for("lines", count, [&](std::size_t index) { debug.line({int3(int(index), 0, 0)}, {}); });
        scheduler.run_until(chain.finish());
        debug.capture(effects);
        ASSERT_EQ(effects.lines.size(), min(count, scene::kMaxDebugLines));
        EXPECT_TRUE(
            std::ranges::is_sorted(effects.lines, {}, [](const scene::DebugLine& line) { return line.from.fixed.x; }));
    }
    EXPECT_EQ(log.lines().size(), 1u);
}

}  // namespace
}  // namespace sprawl::effects
