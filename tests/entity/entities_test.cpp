#include "stage.h"

#include <sprawl/jobs/script_group.h>
#include <sprawl/memory/report.h>
#include <sprawl/physics/bodies.h>
#include <sprawl/physics/simulation.h>

#include <map>

namespace sprawl::entity::test {
namespace {

constexpr EntityId kAda = entity_id("ada"), kBob = entity_id("bob");

struct Room {
    explicit Room(unsigned workers = 2, std::uint32_t most = 16384)
        : scheduler{workers},
          entities{systems.add<Entities>(Surroundings{.physics = &physics, .most_entities = most})} {
        systems.set_lock_step(true);
        entities.add_component<Purse>();
        entities.define({"person", {"Purse"}, {{"Purse.stock", 5}}}).value();
        entities.define({"ball", {"Purse", "Body"}, {{"form", "sphere"}, {"mass", 2}}}).value();
    }

    void step(int count = 1) {
        while (count-- > 0) run_frame(systems);
    }
    Purse& purse(EntityId id) const { return *entities.component<Purse>(id); }
    float3 place(EntityId id) const { return offset_between({}, entities.component<Transform>(id)->position); }

    jobs::Scheduler scheduler;
    frame::Systems systems;
    physics::Simulation& physics = systems.add<physics::Simulation>();
    Entities& entities;
};

TEST(Spawning, IsAsynchronousAndLaysInstanceDataOverTheTemplate) {
    Room room;
    const Setting data[] = {{"digits", 7}};
    const SpawnToken token = room.entities.spawn({"person", {at(3)}, kAda, {}, data});
    room.entities.spawn({.template_name = "person", .id = kBob, .attaches = false});
    EXPECT_FALSE(token.ready().is_done());
    EXPECT_EQ(room.entities.component<Purse>(kAda), nullptr);

    room.step();
    EXPECT_EQ(token.result(), kAda);
    EXPECT_FALSE(token.cancel());
    EXPECT_EQ(room.place(kAda).x, 3);
    EXPECT_EQ(std::tuple(room.purse(kAda).digits, room.purse(kAda).stock, room.purse(kBob).digits),
              std::tuple(7u, 5, 0u));
    EXPECT_TRUE(room.entities.is_attached(kAda));
    EXPECT_FALSE(room.entities.is_attached(kBob));
    EXPECT_EQ(room.entities.component<Body>(kAda), nullptr);

    // Even from the last stage of a frame that has no step.
    room.systems.add_function<frame::GameSystem>("late", frame::Stage::present,
                                                 [&](auto&, auto&) { room.entities.set_attached(kBob, true); });
    run_frame(room.systems, {.steps = 0});
    EXPECT_TRUE(room.entities.is_attached(kBob));
}

TEST(Spawning, AScriptAwaitsItInRealTime) {
    Room room;
    room.systems.set_lock_step(false);
    jobs::ScriptClock clock;
    jobs::ScriptGroup group{clock};
    const auto script = group.start([](Entities& entities) -> jobs::Script<EntityId> {
        co_return co_await entities.spawn({"person", {}, kAda});
    }(room.entities));
    while (!script.ready().is_done()) room.step();
    EXPECT_EQ(script.result(), kAda);
}

TEST(Spawning, FailuresNameTheirCauseAndLeaveNothing) {
    Room room{2, 1};
    const auto outcome = [&](const SpawnRequest& request) {
        const SpawnToken token = room.entities.spawn(request);
        room.step();
        return refusal(token.result());
    };
    const Setting unknown[] = {{"wings", 2}}, wrong[] = {{"Purse.stock", "many"}};
    EXPECT_EQ(outcome({"dragon", {}, kAda}), "there is no template named 'dragon'");
    EXPECT_EQ(outcome({"person"}), "cannot spawn 'person': it was given no id");
    EXPECT_EQ(outcome({"person", {}, kAda, "red"}), "cannot spawn 'person': there is no appearance named 'red'");
    EXPECT_EQ(outcome({"person", {}, kAda, {}, unknown}), "cannot spawn 'person': none of its components has 'wings'");
    EXPECT_TRUE(outcome({"person", {}, kAda, {}, wrong}).contains("Purse.stock takes a whole number"));
    EXPECT_EQ(room.entities.counts().entities, 0u);
    EXPECT_EQ(outcome({"person", {}, kAda}), "accepted");
    EXPECT_EQ(outcome({"ball", {}, kAda}), "cannot spawn 'ball': its id is in use");
    EXPECT_TRUE(outcome({"person", {}, kBob}).contains("raise most_entities"));

    EXPECT_EQ(refusal(room.entities.define({"person"})), "the template 'person' is already defined");
    EXPECT_EQ(refusal(room.entities.define({"cat", {"Tail"}})),
              "the template 'cat': there is no component named 'Tail'");
}

TEST(Spawning, OneThatIsCancelledNeverAppears) {
    Room room;
    const SpawnToken cancelled = room.entities.spawn({"person", {}, kAda});
    const SpawnToken despawned = room.entities.spawn({"person", {}, kBob});
    EXPECT_TRUE(cancelled.cancel());
    EXPECT_EQ(cancelled.result().error().code, ErrorCode::cancelled);
    room.entities.despawn(kBob);
    room.step();
    EXPECT_EQ(despawned.result().error().code, ErrorCode::cancelled);
    EXPECT_EQ(room.entities.counts().entities + room.entities.counts().spawning, 0u);

    const SpawnToken abandoned = room.entities.spawn({"person", {}, kAda});
    room.systems.close_world();
    EXPECT_EQ(abandoned.result().error().code, ErrorCode::cancelled);
}

TEST(Entities, RandomComingsAndGoingsAgreeWithAMap) {
    struct Expected {
        std::uint64_t digits;
        bool is_attached;
    };
    Room room;
    room.systems.add_function<frame::WorldSystem>("count", frame::Stage::entities, [&](auto&, jobs::Builder& chain) {
        room.entities.update<Purse>(chain, "count", [](Purse& purse) { ++purse.digits; });
    });
    std::map<EntityId, Expected> expected;
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        for (auto& [id, one] : expected) one.digits += one.is_attached;
        for (int call = 0; call < 2000; ++call) {
            // Half are of one lane, whose index has to grow.
            const std::uint64_t number = random() % 9000;
            const EntityId id = number % 2 == 0 ? entity_id("one", number) : EntityId{number * detail::kLanes};
            const bool attaches = random() % 4 > 0;
            if (const Setting data[] = {{"digits", call}}; !expected.contains(id)) {
                room.entities.spawn({.template_name = "person", .id = id, .data = data, .attaches = attaches});
                expected[id] = {std::uint64_t(call), attaches};
            } else if (random() % 2 == 0) {
                room.entities.set_attached(id, expected[id].is_attached = attaches);
            } else {
                room.entities.despawn(id);
                expected.erase(id);
            }
        }
        room.step();
        ASSERT_EQ(room.entities.counts().entities, expected.size());
        for (const auto& [id, one] : expected) {
            ASSERT_EQ(room.purse(id).digits, one.digits);
            ASSERT_EQ(room.entities.is_attached(id), one.is_attached);
        }
    }
}

TEST(Events, ArriveByTheirSendersOrderAndRepliesTakeAStep) {
    Room room;
    for (const EntityId id : {kAda, kBob}) room.entities.spawn({"person", {}, id});
    room.step();
    room.entities.send({"bank", 2}, kAda, Pay{3});
    room.entities.send({"bank", 1}, kAda, Pay{1});
    room.entities.send({"bank", 1}, kAda, Pay{2});
    room.entities.send("bank", kBob, PassOn{kAda, 4});
    room.entities.send("bank", entity_id("nobody"), Pay{9});
    room.entities.send("bank", kAda, Push{});
    EXPECT_EQ(room.purse(kAda).digits, 0u);
    room.step();
    EXPECT_EQ(room.purse(kAda).digits, 123u);
    room.step();
    EXPECT_EQ(room.purse(kAda).digits, 1234u);
}

TEST(Events, OfMixedTypesKeepTheirOrderOverManyPages) {
    Room room;
    for (const EntityId id : {kAda, kBob}) room.entities.spawn({"person", {}, id});
    room.step();
    std::uint64_t expected = 0;
    {
        Outbox outbox = room.entities.outbox("bank");
        std::mt19937 random{1};
        for (int letter = 0; letter < 2000; ++letter) {
            const std::uint64_t digit = random() % 10;
            if (letter % 200 < 100 && digit < 4) outbox.send(kAda, PassOn{kBob, digit});
            outbox.send(kAda, Pay{digit});
            expected = expected * 10 + digit;
        }
    }
    room.step();
    EXPECT_EQ(room.purse(kAda).digits, expected);
}

TEST(Events, FromParallelJobsGiveOneStateAtAnyWorkerCountWithNoLargeAllocation) {
    constexpr std::uint64_t kCount = 6000;
    const auto hash_with = [](unsigned workers) {
        Room room{workers};
        for (std::uint64_t index = 0; index < kCount; ++index)
            room.entities.spawn({"person", {}, entity_id("one", index)});
        room.systems.add_function<frame::WorldSystem>("talk", frame::Stage::ai, [&](auto&, jobs::Builder& chain) {
            room.entities.update<const Purse>(chain, "talk", [](Self self, const Purse& purse) {
                const std::uint64_t dice = hash_combine(std::to_underlying(self.id()), purse.digits);
                self.send(entity_id("one", dice % 50), Pay{dice});
                self.send(entity_id("one", dice / 7 % kCount), PassOn{entity_id("one", dice / 3 % 50), dice});
            });
        });
        room.step(2);
        const auto large = memory::large_allocations();
        const std::uint64_t earlier = room.entities.hash();
        room.entities.despawn(entity_id("one", 70));
        room.entities.spawn({"ball", {}, kAda});
        room.step(5);
        EXPECT_EQ(memory::large_allocations(), large);
        EXPECT_NE(room.entities.hash(), earlier);
        return room.entities.hash();
    };
    const std::uint64_t alone = hash_with(1);
    EXPECT_EQ(hash_with(2), alone);
    EXPECT_EQ(hash_with(8), alone);
}

TEST(Bodies, FallArePushedAndTellTheirEntitiesOfContacts) {
    Room room;
    const Setting floor[] = {{"form", "box"}, {"motion", "fixed"}, {"size", float3{100, 2, 100}}};
    room.entities.spawn({"ball", {at(0, -1)}, kBob, {}, floor});
    room.entities.spawn({"ball", {at(0, 5)}, kAda});
    room.step(31);
    EXPECT_NEAR(room.place(kAda).y, 5 - 9.81f / 2 * 0.5f * 0.5f, 0.06f);
    EXPECT_EQ(room.purse(kAda).touches, 0u);
    room.step(90);
    EXPECT_NEAR(room.place(kAda).y, 0.5f, 0.03f);
    EXPECT_EQ(room.purse(kAda).touched, kBob);
    EXPECT_EQ(room.purse(kBob).touched, kAda);

    room.entities.send("test", kAda, MoveTo{at(10, 50)});
    room.entities.send("test", kAda, Push{{6, 0, 0}});
    room.step(2);
    EXPECT_NEAR(room.entities.component<Body>(kAda)->velocity.x, 6.0f / 2, 0.02f);
    EXPECT_NEAR(room.place(kAda).x, 10 + 3.0f / 60, 0.01f);

    Body& body = *room.entities.component<Body>(kAda);
    body.mass = 6;
    room.entities.send("test", kAda, Push{{6, 0, 0}});
    room.step(2);
    EXPECT_NEAR(body.velocity.x, 6.0f / 2 + 6.0f / 6, 0.03f) << "a changed body goes on as it was moving";
    EXPECT_EQ(room.physics.counts().bodies, 2u);
}

TEST(Bodies, ExistOnlyWhileAttachedAndNear) {
    Room room;
    const auto bodies_with_focus_at = [&](float x) {
        room.entities.set_focus(at(x));
        room.step(2);
        return room.physics.counts().bodies;
    };
    room.entities.spawn({.template_name = "ball", .id = kAda, .detail = Detail::far});
    EXPECT_EQ(bodies_with_focus_at(110), 0u);
    EXPECT_EQ(bodies_with_focus_at(90), 1u);
    EXPECT_EQ(bodies_with_focus_at(110), 1u);
    EXPECT_EQ(bodies_with_focus_at(130), 0u);
    EXPECT_EQ(bodies_with_focus_at(0), 1u);
    room.entities.set_attached(kAda, false);
    EXPECT_EQ(bodies_with_focus_at(0), 0u);
}

}  // namespace
}  // namespace sprawl::entity::test
