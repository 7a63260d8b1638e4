#include "yard.h"

namespace sprawl::physics {
namespace {

TEST(Bodies, FallAsNewtonSaysAndReportTheirLanding) {
    Yard yard;
    const ProxyId ball = yard.add_ball(at(3, 5.5f, 4), 77);
    yard.step(30);
    EXPECT_NEAR(yard.place(ball).y, 5.5f - kGravity * 0.25f / 2, 0.05f);
    const float before = metres(pose_of(yard.simulation, ball, 0)->position).y;
    EXPECT_NEAR(before - yard.place(ball).y, kGravity * 0.5f / 60, 1e-3f);
    EXPECT_NEAR(metres(pose_of(yard.simulation, ball, 0.5f)->position).y, (before + yard.place(ball).y) / 2, 1e-4f);

    std::vector<Contact> contacts;
    yard.step(120, [&] { std::ranges::copy(yard.simulation.contacts(), std::back_inserter(contacts)); });
    ASSERT_EQ(contacts.size(), 1u);
    EXPECT_EQ(contacts[0].first.part.proxy, yard.floor);
    EXPECT_EQ(contacts[0].second.tag, 77u);
    EXPECT_NEAR(contacts[0].normal.y, 1, 1e-3f);
    EXPECT_NEAR(contacts[0].impulse, 10 * std::sqrt(2 * kGravity * 5), 3);
    EXPECT_NEAR(yard.place(ball).y, 0.5f, 0.03f);
    EXPECT_TRUE(yard.state(ball).is_asleep);
}

TEST(Bodies, TakeWritesByPartAndShowThemBeforeTheFlush) {
    Yard yard;
    const Shape ball = Shape::sphere(0.5f);
    const std::array<BodyDesc, 2> parts{{{.shape = ball, .pose = {at(0, 50, 0)}, .mass = 4},
                                         {.shape = ball, .pose = {at(5, 50, 0)}, .motion = Motion::kinematic}}};
    const ProxyId pair = create(yard.simulation, parts).value();
    set_damping(yard.me, pair, {0, 0});
    add_impulse_at(yard.me, pair, {8, 0, 0}, at(0, 50.5f, 0));
    set_position(yard.me, {pair, 1}, at(9, 50, 0));
    set_displacement(yard.me, {pair, 1}, {0, 0, 0.25f});
    set_linear_velocity(yard.me, pair, float3(NAN));
    EXPECT_EQ(yard.place({pair, 1}).x, 9);
    EXPECT_EQ(yard.state(pair).impulse.x, 8);
    EXPECT_FALSE(state_of(yard.simulation, {pair, 2}));

    yard.step(3);
    EXPECT_NEAR(yard.state(pair).linear_velocity.x, 2, 1e-4f);
    EXPECT_NEAR(yard.state(pair).angular_velocity.z, -8 * 0.5f / (0.4f * 4 * 0.25f), 1e-3f);
    EXPECT_NEAR(distance(yard.place({pair, 1}), float3(9, 50, 0.25f)), 0, 1e-4f);
}

TEST(Bodies, StaleIdsAreHarmlessAndAFullTableRecovers) {
    Yard yard{1, {.bodies = 2, .contacts = 64}};
    const ProxyId old = yard.add_ball(at(0, 9, 0));
    EXPECT_EQ(create(yard.simulation, {.shape = Shape::sphere(1)}).error().code, ErrorCode::full);
    EXPECT_EQ(create(yard.simulation, BodyDesc{}).error().code, ErrorCode::bad_input);
    destroy(yard.simulation, old);
    EXPECT_FALSE(state_of(yard.simulation, old));
    yard.step();
    const ProxyId heir = yard.add_ball(at(1, 9, 0));
    for (const ProxyId stale : {old, ProxyId::none, ProxyId{~0ull}}) {
        set_position(yard.me, stale, at(7, 7, 7));
        destroy(yard.simulation, stale);
        EXPECT_FALSE(pose_of(yard.simulation, stale));
    }
    yard.step();
    EXPECT_EQ(yard.place(heir).x, 1);
}

TEST(StateBlocks, LoseNoWriteAndResolveRivalsById) {
    Yard yard{8, {.bodies = 8, .contacts = 64, .state_blocks = 64, .value_bytes = 1024}};
    const ProxyId ball = yard.add_ball(at(0, 900, 0));
    constexpr std::size_t kWriters = 40, kRounds = 50;
    std::atomic<int> misreads = 0;
    jobs::Builder chain;
    chain.parallel_for("write", kWriters, [&](std::size_t id) {
        const Writer writer{yard.simulation, id};
        for (std::size_t round = 1; round <= kRounds; ++round) {
            add_impulse(writer, ball, {1, 0, 0});
            set_position(writer, ball, at(0, 900, float(id)));
            const BodyState own = state_of(writer, ball).value();
            misreads += own.impulse.x != float(round) || metres(own.pose.position).z != float(id);
        }
    });
    yard.scheduler.run_until(chain.finish());
    yard.step();
    EXPECT_EQ(misreads, 0);
    EXPECT_EQ(yard.place(ball).z, kWriters - 1);
    EXPECT_FLOAT_EQ(yard.state(ball).linear_velocity.x, kWriters * kRounds / 10.0f);
}

TEST(StateBlocks, ServeWritersAndReadersWhileStepsRun) {
    Yard yard{4};
    const ProxyId ball = yard.add_ball(at(0, 9000, 0));
    const ProxyId post = yard.add({.shape = Shape::sphere(1), .pose = {at(0, 5, 0)}, .motion = Motion::kinematic});
    yard.simulation.flush();
    constexpr int kWrites = 2000;
    std::atomic<int> torn = 0;
    jobs::Builder chain;
    chain.parallel_for("write", 3, [&](std::size_t id) {
        for (int round = 0; round < kWrites; ++round) {
            add_impulse({yard.simulation, id}, ball, {0.15625f, 0, 0});
            const float angle = float(round % 100) / 100;
            set_pose({yard.simulation, id}, post, {at(angle, 5, 0), Quat::from_axis_angle({0, 1, 0}, angle)});
            const Pose seen = state_of(yard.simulation, post)->pose;
            torn += abs(std::sin(metres(seen.position).x / 2) - seen.rotation.y) > 1e-4f;
            torn += !cast_ray(yard.simulation, at(50, 1, 0), {0, -2, 0});
        }
    });
    const jobs::Counter written = chain.finish();
    // However slow the writers are, the ball must not reach the ground, which would brake it.
    for (int step = 0; step < 2000 && !written.is_done(); ++step) yard.step();
    yard.scheduler.run_until(written);
    yard.step();
    EXPECT_EQ(torn, 0);
    EXPECT_FLOAT_EQ(yard.state(ball).linear_velocity.x, 3 * kWrites / 64.0f);
}

TEST(Queries, MeetGeometryAndObeyToggles) {
    Yard yard;
    const ProxyId box =
        yard.add({.shape = Shape::box(float3(1.0f)), .pose = {at(10, 2, 0)}, .motion = Motion::fixed, .tag = 5});
    yard.simulation.flush();
    const Hit ray = cast_ray(yard.simulation, at(0, 2, 0), {20, 0, 0}).value();
    EXPECT_EQ(ray.body.tag, 5u);
    EXPECT_NEAR(metres(ray.position).x, 9, 1e-4f);
    EXPECT_NEAR(ray.normal.x, -1, 1e-4f);
    EXPECT_NEAR(sweep_sphere(yard.simulation, 0.5f, at(0, 2, 0), {20, 0, 0})->fraction, 8.5f / 20, 1e-3f);
    EXPECT_NEAR(sweep(yard.simulation, Shape::box(float3(0.25f)), {at(0, -3, 0)}, {0, 5, 0})->fraction, 2.75f / 5,
                1e-3f);
    EXPECT_FALSE(cast_ray(yard.simulation, at(0, 2, 0), {20, 0, 0}, {.layers = {Layer::scenery}}));
    EXPECT_FALSE(cast_ray(yard.simulation, at(0, 2, 0), {20, 0, 0}, {.except = box}));
    std::array<Touched, 4> room;
    EXPECT_EQ(overlap(yard.simulation, Shape::sphere(0.8f), {at(10, 0.5f, 0)}, room).size(), 2u);

    set_queryable(yard.me, box, false);
    const ProxyId ball = yard.add_ball(at(10, 4, 0));
    yard.step(90);
    EXPECT_FALSE(cast_ray(yard.simulation, at(0, 2, 0), {20, 0, 0}));
    EXPECT_NEAR(yard.place(ball).y, 3.5f, 0.03f);
    set_collides(yard.me, box, false);
    yard.step(90);
    EXPECT_NEAR(yard.place(ball).y, 0.5f, 0.03f);
}

TEST(Bodies, YieldOnlyToAHardEnoughBlow) {
    for (const float speed : {2.0f, 8.0f, 60.0f}) {
        Yard yard;
        yard.add({.shape = Shape::box({0.1f, 2, 1}),
                  .pose = {at(2, 0, 0)},
                  .motion = Motion::fixed,
                  .layer = Layer::prop,
                  .yields_above = 50});
        const ProxyId ball = yard.add_ball(at(0, 0.5f, 0), 1, {speed, 0, 0});
        bool has_yielded = false;
        yard.step(90, [&] { has_yielded |= std::ranges::any_of(yard.simulation.contacts(), &Contact::has_yielded); });
        EXPECT_EQ(has_yielded, speed > 5) << speed;
        EXPECT_EQ(yard.place(ball).x > 2, speed > 5) << speed;
    }
}

TEST(Bodies, AreHeldUntilTheirGroundIsThereAndCountedIfTheyFallThrough) {
    struct EastMissing final : Ground {
        void add_update(jobs::Builder&, const frame::Time&) override {}
        [[nodiscard]] bool is_loaded(WorldPosition position, float radius) const override {
            return metres(position).x + radius < edge;
        }
        float edge = 10;
    } ground;
    Yard yard;
    yard.simulation.set_ground(&ground);
    const ProxyId ball = yard.add_ball(at(0, 500, 0), 1, {20, 0, 0});
    yard.step(60);
    const BodyState held = yard.state(ball);
    yard.step(60);
    EXPECT_TRUE(held.is_held);
    EXPECT_EQ(yard.state(ball).pose.position, held.pose.position);
    ground.edge = 1000;
    yard.step();
    EXPECT_NEAR(yard.place(ball).x - metres(held.pose.position).x, 20 / 60.0f, 1e-4f);
    EXPECT_EQ(yard.simulation.counts().fell_through, 0u);

    set_position(yard.me, ball, at(0, -3, 0));
    yard.step(120);
    EXPECT_EQ(yard.simulation.counts().fell_through, 1u);
    EXPECT_GT(yard.place(ball).y, 0.4f);
}

std::uint64_t hash_of_a_heap(unsigned workers) {
    Yard yard{workers};
    std::vector<ProxyId> crates(200);
    const Shape crate = Shape::box(float3(0.4f));
    std::uint64_t hash = 0, large = 0;
    for (std::size_t round = 0; round < 60; ++round) {
        jobs::Builder chain;
        chain.parallel_for("stir", crates.size(), [&](std::size_t index) {
            if (round == 0 || round == index % 50) {
                destroy(yard.simulation, crates[index]);
                const WorldPosition place =
                    at(float(index % 6) * 0.7f, 0.5f + float(index) / 40, float(index % 7) * 0.7f);
                crates[index] = yard.add({.shape = crate, .pose = {place}, .tag = index + 1});
            }
        });
        chain.parallel_for("push", crates.size(), [&](std::size_t index) {
            add_impulse({yard.simulation, index}, crates[index % 9], {0.01f * float(index), 0.3f, 0});
        });
        yard.scheduler.run_until(chain.finish());
        if (round == 5) large = memory::large_allocations();
        if (round == 30) yard.simulation.set_focus(at(700, 0, 0));
        yard.step();
        for (const Contact& contact : yard.simulation.contacts())
            hash = hash * 31 + contact.first.tag * 1000 + contact.second.tag;
    }
    EXPECT_EQ(memory::large_allocations(), large);
    return hash ^ yard.simulation.hash();
}

TEST(Simulation, RepeatsAtAnyWorkerCountWithNoLargeAllocation) {
    const std::uint64_t alone = hash_of_a_heap(1);
    EXPECT_EQ(hash_of_a_heap(2), alone);
    EXPECT_EQ(hash_of_a_heap(8), alone);
}

}  // namespace
}  // namespace sprawl::physics
