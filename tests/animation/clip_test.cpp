#include "support/town.h"
#include "support/troupe.h"

#include <sprawl/animation/state_machine.h>
#include <sprawl/cook/verify.h>

#include <gtest/gtest.h>

namespace sprawl::test {
namespace {

using format::Channel;
using format::Interpolation;

float4 about_y(float angle) { return {0, sin(angle / 2), 0, cos(angle / 2)}; }

/// Clips of a chain of two joints, cooked and opened.
class Clips : public testing::Test {
protected:
    Troupe troupe_with(std::vector<prefab::Clip> clips) {
        Troupe troupe;
        troupe.cast.rigs.push_back(
            {.joints = {{}, {.parent = 0, .translation = {1, 0, 0}}}, .bindings = {{1}}, .clips = std::move(clips)});
        return troupe;
    }
    void open(std::vector<prefab::Clip> clips) { open_path(cook_into(folder, troupe_with(std::move(clips)))); }
    void open_path(const std::string& path) {
        theatre.emplace(path);
        cache.emplace(theatre->world.loader(), cast());
    }
    const format::Cast& cast() const { return theatre->models.cast(); }
    animation::Skeleton skeleton() const { return {cast(), cast().rigs[0]}; }

    /// Of the second joint.
    float3 place_in(std::span<const animation::Layer> layers) {
        for (const animation::Layer& layer : layers) load_now(*cache, layer.clip);
        std::array<float4, 6> pose;
        std::array<float4x4, 2> joints;
        animation::evaluate(skeleton(), layers, *cache, pose);
        animation::to_model_space(skeleton(), pose, joints);
        return joints[1].columns[3].xyz;
    }
    float3 place_at(std::uint32_t clip, float seconds) {
        return place_in(std::array{animation::Layer{clip, seconds, 1}});
    }

    jobs::Scheduler scheduler{2};
    TemporaryFolder folder;
    std::optional<Theatre> theatre;
    std::optional<animation::ClipCache> cache;
};

TEST_F(Clips, EachInterpolationGivesItsClosedForm) {
    const auto along_y = [](std::vector<float> values) {
        return std::vector<float4>{std::from_range,
                                   values | std::views::transform([](float y) { return float4{0, y, 0, 0}; })};
    };
    // A cubic spline holds t³ exactly. The last rotation is given by its negative.
    open(
        {{.seconds = 4, .tracks = {{Channel::translation, 0, Interpolation::step, {0.5f, 1, 3}, along_y({5, 7, -1})}}},
         {.seconds = 4,
          .tracks =
              {{Channel::translation, 0, Interpolation::cubic, {0, 1, 3}, along_y({0, 0, 0, 3, 1, 3, 27, 27, 27})}}},
         {.seconds = 2, .tracks = {{Channel::rotation, 0, Interpolation::linear, {0, 2}, {about_y(0), -about_y(3)}}}}});
    for (const auto [seconds, y] : {std::pair{0.0f, 5}, {0.999f, 5}, {1, 7}, {2.999f, 7}, {3, -1}, {9, -1}})
        EXPECT_NEAR(place_at(0, seconds).y, y, 1e-4) << seconds;
    for (int step = 0; step <= 40; ++step) {
        const float seconds = 0.1f * float(step), angle = 1.5f * min(seconds, 2.0f);
        EXPECT_NEAR(place_at(1, seconds).y, pow(min(seconds, 3.0f), 3.0f), 3e-4);
        EXPECT_LT(distance(place_at(2, seconds), float3(cos(angle), 0, -sin(angle))), 1e-4);
    }
}

prefab::Clip wobble(int keys, float pace) {
    prefab::Clip clip{.seconds = 2, .tracks = {{Channel::rotation}, {Channel::scale, 1}}};
    for (int key = 0; key < keys; ++key) {
        const float seconds = 2 * float(key) / float(keys - 1);
        for (prefab::Track& track : clip.tracks) track.times.push_back(seconds);
        clip.tracks[0].values.push_back(about_y(sin(pace * seconds)));
        clip.tracks[1].values.emplace_back(1.0f, 1.0f, 1.0f, 0.0f);
    }
    return clip;
}

TEST_F(Clips, CompressionDropsMostOfASmoothClipAndStraysUnderAMillimetre) {
    open({wobble(2001, 3)});
    EXPECT_LT(cast().clips[0].loaded_bytes, 2001 * 2 * sizeof(float4) / 20);
    for (int step = 0; step <= 300; ++step) {
        const float seconds = float(step) / 150, angle = sin(3 * seconds);
        EXPECT_LT(distance(place_at(0, seconds), float3(cos(angle), 0, -sin(angle))), 5e-4);
    }
}

TEST_F(Clips, TheCacheKeepsItsBudgetAndDropsTheLeastRecentlyWanted) {
    open(std::vector(200, wobble(400, 90)));
    memory::Pool& pool = animation::clip_pool();
    const std::size_t usual = pool.budget();
    EXPECT_EQ(usual, 40'000'000u);
    pool.set_budget(30 * cast().clips[0].loaded_bytes);
    for (std::uint32_t first = 1; first < 190; first += 10) {
        cache->want(0);
        load_now(*cache, first, 10);
        EXPECT_NE(cache->find(first + 9), nullptr);
        EXPECT_LE(pool.used(), pool.budget());
    }
    EXPECT_EQ(cache->load_count(), 191u);
    EXPECT_NE(cache->find(180), nullptr);
    EXPECT_EQ(cache->find(150), nullptr);

    load_now(*cache, 0, 200);
    EXPECT_LE(pool.used(), pool.budget());
    EXPECT_GT(pool.used(), pool.budget() * 8 / 10);
    pool.set_budget(usual);
}

TEST_F(Clips, ADamagedClipIsNamedOnceAndLeavesThePoseAtRest) {
    const std::string path = cook_into(folder, troupe_with({wobble(50, 9), wobble(50, 5)}));
    damage_part(path, {format::PartKind::clip, 1});
    EXPECT_EQ(cook::verify(cook::WorldFile::open(path).value(), {}).value().at(0).part, "clip/1");
    open_path(path);
    const CapturedLog log;
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(place_at(1, 0.3f), float3(1, 0, 0));
    ASSERT_EQ(log.lines().size(), 1u);
    EXPECT_TRUE(log.lines()[0].contains("clip/1"));
}

TEST_F(Clips, TheCookRefusesTimesThatDoNotRise) {
    const auto report =
        cook::cook(troupe_with({{"limp", {}, 1, 0, {{Channel::scale, 0, {}, {1, 1}, {{}, {}}}}}}), folder / "x.world");
    ASSERT_FALSE(report);
    EXPECT_TRUE(report.error().message.view().contains("'limp': a track's times must rise"));
}

TEST_F(Clips, AMachineFadesBetweenStatesAndStepsByDistance) {
    const auto held_at = [](float y, format::Role role, float seconds, float speed) {
        return prefab::Clip{"", role, seconds, speed, {{Channel::translation, 0, {}, {0}, {{0, y, 0, 0}}}}};
    };
    open({held_at(10, format::Role::move, 0.5f, 4), held_at(0, format::Role::idle, 1, 0),
          held_at(2, format::Role::move, 1, 1)});
    const std::array<animation::State, 2> states{{{{0, 1}}, {{1, 2}, animation::State::Pace::stepped}}};
    const std::array<animation::Transition, 2> transitions{
        {{.from = 0, .to = 1, .least_speed = 0.5f, .fade_seconds = 1}, {.from = 1, .to = 0, .most_speed = 0.1f}}};
    const animation::StateMachine machine{cast().clips, states, transitions};
    animation::Playback playback = machine.start({});
    const auto height_after = [&](float seconds, float speed) {
        machine.advance(playback, {.speed = speed}, seconds);
        return place_in(machine.layers(playback, {})).y;
    };
    EXPECT_EQ(height_after(1, 0.4f), 0);
    EXPECT_NEAR(height_after(0.5f, 2.5f), 3, 1e-5) << "half way to the mean of 2 and 10";
    const float phase = playback.now.phase;
    EXPECT_NEAR(height_after(0.75f, 2.5f), 6, 1e-5);
    EXPECT_NEAR(frac(playback.now.phase - phase), 0.25, 1e-5) << "1.875 m in strides of 1.5 m";
    EXPECT_NEAR(height_after(1, 0.3f), 2, 1e-5);
    EXPECT_EQ(height_after(1, 0), 0);
}

}  // namespace
}  // namespace sprawl::test
