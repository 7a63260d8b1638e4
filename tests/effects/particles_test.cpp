#include "yard.h"

#include <sprawl/effects/detail/rain.h>
#include <sprawl/effects/detail/source.h>
#include <sprawl/memory/threads.h>

namespace sprawl::effects {
namespace {

using format::Effect;
using Particles = WithYard;

TEST(Flight, WithoutDragItIsTheParabolaAndBouncesShorten) {
    const detail::Medium vacuum{.lift = -10};
    const detail::Body thrown{{0, 15, 0}, {3, 10, 0}};
    EXPECT_EQ(detail::fly(thrown, vacuum, 1).position, float3(3, 20, 0));
    // 15 + 10t - 5t² is 0 at 3 s. It lands at 20 m/s, and so hops for 2 s and then for 1 s.
    EXPECT_NEAR(detail::landing_time(thrown, vacuum, 0, 60).value(), 3, 1e-4);
    EXPECT_FALSE(detail::landing_time(thrown, vacuum, 0, 2.9f));
    EXPECT_LT(distance(detail::fly_and_bounce(thrown, vacuum, 0, 0.5f, 4).body.position, float3(10.5f, 5, 0)), 1e-3);
    const detail::Bounced rested = detail::fly_and_bounce(thrown, vacuum, 0, 0.5f, 20);
    EXPECT_NEAR(rested.moving_seconds, 6, 1e-3);
    EXPECT_LT(distance(rested.body.position, float3(9 + 3 + 0.75f, 0, 0)), 1e-3);
}

TEST(Flight, WithDragItAgreesWithSmallSteps) {
    const detail::Medium air{.lift = -9.81f, .drag = 1.3f, .wind = {2, 0, -1}};
    for (const float3 launch : {float3(4, 9, 1), float3(0, -30, 0)}) {
        double position[3]{0, 12, 0}, velocity[3]{launch.x, launch.y, launch.z}, seconds = 0;
        for (constexpr double kStep = 1e-5; position[1] > 0; seconds += kStep) {
            for (int axis = 0; axis < 3; ++axis) {
                velocity[axis] += kStep * ((axis == 1 ? air.lift : 0) - air.drag * (velocity[axis] - air.wind[axis]));
                position[axis] += kStep * velocity[axis];
            }
        }
        const detail::Body start{{0, 12, 0}, launch};
        EXPECT_NEAR(detail::landing_time(start, air, 0, 30).value(), seconds, 1e-3);
        const float3 flown = detail::fly(start, air, float(seconds)).position;
        for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(flown[axis], position[axis], 2e-3);
    }
}

TEST_F(Particles, DebrisInTheSceneFallsUnderGravity) {
    ASSERT_TRUE(
        yard.system.add_burst({.effect = Effect::debris, .position = at(1, 5, -20), .velocity = {}, .fall = 4}));
    yard.run();
    yard.run(30);
    ASSERT_EQ(yard.pieces().size(), 1u);
    const scene::Instance piece = yard.walk.mirror.instances.begin()->second;
    EXPECT_LT(distance(offset_between({}, piece.position), float3(1, 5 - 9.81f / 8, -20)), 1e-3);
    EXPECT_TRUE(piece.has_moved);
    yard.run(100);
    EXPECT_TRUE(yard.pieces().empty());
    EXPECT_EQ(yard.system.counts().emitters_on_screen, 0u);
}

TEST(Source, ItsBoundsHoldEveryParticle) {
    for (uint effect = 0; effect < format::kEffectNames.size(); ++effect) {
        for (const float3 velocity : {float3(0, 1, 0), float3(6, 9, -2), float3(1, -20, 0)}) {
            detail::Source source{{.effect = Effect(effect),
                                   .half_size = {1, 0.2f, 2},
                                   .rate = 200,
                                   .lifetime = 5,
                                   .velocity = velocity,
                                   .fall = 3},
                                  detail::Timing::always};
            detail::Moment moment;
            std::vector<scene::Sprite> sprites(source.most_alive());
            std::vector<detail::Pose> poses(source.most_alive());
            for (moment.seconds = 0; moment.seconds < 40; moment.seconds += 1.7) {
                source.advance(moment);
                const Sphere bounds = source.bounds(moment);
                const bool is_mesh = source.recipe().mesh.has_value();
                const uint count =
                    is_mesh ? source.write(moment, std::span{poses}) : source.write(moment, std::span{sprites});
                ASSERT_GT(count, 10u);
                for (uint index = 0; index < count; ++index) {
                    const float3 place = is_mesh ? offset_between({}, poses[index].position) : sprites[index].position;
                    ASSERT_LE(distance(place, bounds.centre), bounds.radius) << format::kEffectNames[effect];
                    ASSERT_GE(place.y, -3.001f) << format::kEffectNames[effect];
                }
            }
        }
    }
}

TEST_F(Particles, AnEmitterFillsAtItsRateAndDrainsWhenStopped) {
    const EmitterId id = yard.system.add_emitter({.position = at(0, 0, -20), .rate = 200, .lifetime = 2}).value();
    yard.run(61);
    EXPECT_NEAR(yard.effects.sprites.size(), 200, 2);
    yard.run(120);
    // Each lives from 70% to all of the lifetime.
    EXPECT_NEAR(yard.effects.sprites.size(), 340, 15);
    yard.step.density = 0.25f;
    yard.run();
    EXPECT_NEAR(yard.effects.sprites.size(), 85, 25);
    yard.system.stop_emitter(id);
    yard.run(60);
    EXPECT_TRUE(std::ranges::all_of(yard.effects.sprites, [](const scene::Sprite& puff) { return puff.age > 0.48f; }));
    yard.run(63);
    EXPECT_EQ(yard.system.counts().emitters_on_screen, 0u);
    yard.system.move_emitter(id, {});
}

TEST_F(Particles, TheyStayBehindAMovingEmitter) {
    Yard other;
    const Emitter emitter{.position = at(0, 0, -60), .rate = 30};
    const EmitterId id = yard.system.add_emitter(emitter).value();
    ASSERT_TRUE(other.system.add_emitter(emitter));
    for (int step = 0; step <= 300; ++step) {
        yard.system.move_emitter(id, at(step * 0.1, 0, -60));
        yard.run();
        other.run();
    }
    ASSERT_EQ(yard.effects.sprites.size(), other.effects.sprites.size());
    for (std::size_t index = 0; index < yard.effects.sprites.size(); ++index) {
        // It moved at 6 m/s up to x = 30, and a life is from 1.4 to 2 s.
        const scene::Sprite& puff = yard.effects.sprites[index];
        const float behind = 30 - (puff.position.x - other.effects.sprites[index].position.x);
        EXPECT_GE(behind, 6 * 1.4f * puff.age - 0.01f);
        EXPECT_LE(behind, 6 * 2.0f * puff.age + 0.01f);
    }
}

void add_one_of_each(System& system) {
    for (uint effect = 0; effect < format::kEffectNames.size(); ++effect) {
        ASSERT_TRUE(system.add_emitter({.effect = Effect(effect),
                                        .position = at(effect, 2, -40),
                                        .half_size = float3(0.5f),
                                        .velocity = {1, 1, 0},
                                        .fall = 2,
                                        .seed = effect}));
    }
}

TEST_F(Particles, OffEveryViewTheyAreThrottledAndComeBackAsIfTheyHadRun) {
    Yard watched;
    add_one_of_each(yard.system);
    add_one_of_each(watched.system);
    yard.step.views = {looking(kSouth), looking({0, 1, 1})};
    uint moves = 0, watched_moves = 0;
    for (int step = 0; step < 240; ++step) {
        yard.run();
        watched.run();
        EXPECT_TRUE(yard.effects.sprites.empty());
        moves += yard.system.counts().moved_pieces;
        watched_moves += watched.system.counts().moved_pieces;
    }
    EXPECT_EQ(yard.system.counts().emitters_off_screen, format::kEffectNames.size());
    EXPECT_NEAR(moves, watched_moves / 8.0, watched_moves / 80.0);
    EXPECT_FALSE(yard.pieces().empty()) << "they still cast shadows";

    // A mirror is enough to bring them back.
    yard.step.views = {looking(kSouth), looking(kNorth)};
    yard.run();
    watched.run();
    EXPECT_EQ(yard.system.counts().emitters_off_screen, 0u);
    EXPECT_GT(yard.effects.sprites.size(), 40u);
    EXPECT_TRUE(yard.sprite_bytes() == watched.sprite_bytes());
    EXPECT_EQ(yard.pieces(), watched.pieces());
}

TEST(ParticleJobs, TheStateIsTheSameAtAnyWorkerCount) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> states;
    for (const unsigned workers : {1u, 2u, 16u}) {
        jobs::Scheduler scheduler{workers};
        scheduler.flag_jobs_longer_than({});
        Yard yard;
        for (int copy = 0; copy < 10; ++copy) add_one_of_each(yard.system);
        yard.step.environment.weather = scene::Weather::rain;
        std::uint64_t sprites = 0;
        for (int step = 0; step < 40; ++step) {
            yard.step.views = {looking({sin(float(step) * 0.2f), 0, -cos(float(step) * 0.2f)})};
            yard.run(1, 0.05);
            sprites = hash_combine(sprites, hash_name(yard.sprite_bytes()));
        }
        ASSERT_GT(yard.pieces().size(), 100u);
        states.emplace(sprites, yard.walk.mirror.history);
    }
    EXPECT_EQ(states.size(), 1u);
}

TEST_F(Particles, AfterACutAllIsInFullFlowAndHoldsStillWithTime) {
    Yard old;
    add_one_of_each(old.system);
    old.run(20, 0.25);
    add_one_of_each(yard.system);
    yard.step.is_cut = true;
    yard.run(1, 5);
    EXPECT_TRUE(yard.sprite_bytes() == old.sprite_bytes());
    EXPECT_EQ(yard.pieces(), old.pieces());

    const std::uint64_t history = yard.walk.mirror.history, allocations = memory::large_allocations();
    yard.run(3, 0);
    EXPECT_EQ(yard.walk.mirror.history, history);
    yard.step.environment.weather = scene::Weather::rain;
    yard.run(3);
    EXPECT_EQ(memory::large_allocations(), allocations);
    yard.system.clear();
    yard.walk.capture();
    EXPECT_TRUE(yard.pieces().empty());
}

TEST_F(Particles, RainIsAsThickAtAnySpeedAndStreaksAgainstTheCamera) {
    yard.step.environment.weather = scene::Weather::rain;
    const auto drops_within = [&](float metres) {
        return double(std::ranges::count_if(yard.effects.sprites, [&](const scene::Sprite& sprite) {
            return sprite.shape == scene::SpriteShape::rain && length(sprite.position) < metres;
        }));
    };
    yard.run();
    const double at_rest = drops_within(12);
    EXPECT_GT(at_rest, 500);
    yard.step.velocity = {0, 0, -40};
    yard.step.views = {looking(kNorth, at(16000, 2, -16000))};
    yard.run(1, 1e6);
    EXPECT_NEAR(drops_within(12), 1.2 * at_rest, 0.3 * at_rest);
    const float3 relative = normalize(detail::kRainVelocity - yard.step.velocity);
    EXPECT_LT(distance(normalize(yard.effects.sprites.back().streak), relative), 1e-5);
    yard.step.environment.weather = scene::Weather::fog;
    yard.run();
    EXPECT_TRUE(yard.effects.sprites.empty());
}

TEST_F(Particles, EachDropFallsThroughTheWorldHoweverTheCameraMoves) {
    yard.step.environment.weather = scene::Weather::rain;
    yard.run();
    std::vector<float3> expected;
    for (const scene::Sprite& drop : yard.effects.sprites) {
        const bool stays_in_view =
            drop.position.z < -3 && drop.position.z > -5 && max_lane(abs(float2(drop.position.xy))) < 1;
        if (drop.shape == scene::SpriteShape::rain && stays_in_view)
            expected.push_back(yard.place_of(drop) + detail::kRainVelocity * 0.02f);
    }
    ASSERT_GT(expected.size(), 10u);
    yard.step.views = {looking(kNorth, at(0.3, 2, 0.4))};
    yard.run(1, 0.02);
    for (const float3 place : expected) {
        EXPECT_TRUE(std::ranges::any_of(yard.effects.sprites, [&](const scene::Sprite& drop) {
            return distance(yard.place_of(drop), place) < 1e-3;
        }));
    }
}

TEST_F(Particles, WhenTablesAreFullTheNearestWin) {
    for (uint index = 0; index < kMaxEmitters; ++index) {
        const Effect effect = index % 2 == 0 ? Effect::steam : Effect::leaves;
        ASSERT_TRUE(yard.system.add_emitter({.effect = effect, .position = at(0, 0, -2000.0 + index), .rate = 10'000}));
    }
    EXPECT_EQ(yard.system.add_emitter({}).error().code, ErrorCode::full);
    yard.step.is_cut = true;
    yard.run();
    EXPECT_LE(yard.effects.sprites.size(), kMaxEmittedSprites);
    EXPECT_GT(yard.effects.sprites.size(), kMaxEmittedSprites * 3 / 4);
    EXPECT_GT(yard.effects.sprites.front().position.z, -1000);
    EXPECT_LT(yard.effects.sprites.front().position.z, yard.effects.sprites.back().position.z - 10) << "back to front";
    EXPECT_LE(yard.pieces().size(), kMaxPieces);
    EXPECT_GT(yard.pieces().size(), kMaxPieces * 3 / 4);

    yard.step.environment.weather = scene::Weather::rain;
    yard.step.views = {looking(kNorth), looking(kSouth), looking({0, 1, 0}), looking({0, -1, 0})};
    for (View& view : yard.step.views) view.camera.vertical_fov = radians(170.0f);
    yard.run();
    EXPECT_LE(yard.effects.sprites.size(), scene::kMaxSprites);
}

TEST_F(Particles, AFullSceneTakesNoMorePieces) {
    Yard small{{}, {.instances = 5}};
    ASSERT_TRUE(small.system.add_emitter({.effect = Effect::litter, .position = at(0, 0, -10)}));
    small.run(200);
    EXPECT_EQ(small.pieces().size(), 5u);
}

TEST_F(Particles, BadEmittersAreRefused) {
    for (const Emitter& bad :
         {Emitter{.effect = Effect(99)}, Emitter{.rate = -1}, Emitter{.burst = 0}, Emitter{.lifetime = 0},
          Emitter{.velocity = {0, std::nanf(""), 0}}, Emitter{.rotation = {0, 0, 0, 0}}}) {
        EXPECT_EQ(yard.system.add_emitter(bad).error().code, ErrorCode::bad_input);
    }
    ASSERT_TRUE(yard.system.add_emitter({.position = at(0, 0, -5), .rate = 0}));
    yard.run(10, 1);
    EXPECT_TRUE(yard.effects.sprites.empty());
}

}  // namespace
}  // namespace sprawl::effects
