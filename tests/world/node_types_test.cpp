#include "walk.h"

#include <sprawl/world/triggers.h>

namespace sprawl::world {
namespace {

/// A hive at x = 0 and one at x = 1000; a trigger that starts a quest at x = 200 and one that ends it at x = 300; and
/// the quest's own hive at x = 250.
class Apiary : public testing::Test {
protected:
    static std::string cook_into(const test::TemporaryFolder& folder) {
        test::Town town{1};
        town.shared.node_types = {"hive", "trigger"};
        town.world_facts.quests = {"idle", "honey"};
        const auto node = [](std::uint32_t type, double x, prefab::Properties properties,
                             prefab::Membership membership = {}) {
            return prefab::DataNode{
                type, {x, 2, 0}, Quat::from_axis_angle({0, 1, 0}, kPi / 2), {20, 3, 1}, std::move(properties), 100,
                "",   membership};
        };
        town.extras.data_nodes = {node(0, 0, {{"name", "near"}}), node(0, 1000, {{"name", "far"}}),
                                  node(1, 200, {{"start_quest", "honey"}}), node(1, 300, {{"end_quest", "honey"}}),
                                  node(0, 250, {{"name", "prize"}}, {format::Realm::quest, 1})};
        return town.cook_into(folder);
    }

    struct Hives final : NodeType {
        struct Hive final : NodeInstance {
            Hive(Hives& of, NodeView from) : system{of}, node{std::move(from)} {}
            ~Hive() override { note("destroy"); }
            jobs::Counter initialise() override { return note("initialise"), system.loaded; }
            void cancel() override { note("cancel"); }
            void attach() override { note("attach"); }
            void detach() override { note("detach"); }
            void note(std::string call) const {
                system.calls += call + " " + std::string{*node.properties.text("name")} + "; ";
            }

            Hives& system;
            NodeView node;
        };
        Unique<NodeInstance> create(NodeView node) override {
            return make_unique_in<Hive>(memory::pools::gameplay, *this, std::move(node));
        }
        std::string take_calls() { return std::exchange(calls, {}); }

        jobs::Counter loaded;
        std::string calls;
    };

    Apiary() { walk.streamer.set_node_type("hive", &hives); }

    jobs::Scheduler scheduler{1};
    test::TemporaryFolder folder;
    Hives hives;
    Walk walk{cook_into(folder)};
};

TEST_F(Apiary, AnInstanceLivesWhileItsNodeIsInRange) {
    walk.settle(at(0, 0));
    EXPECT_EQ(hives.take_calls(), "initialise near; attach near; ");
    walk.settle(at(1000, 0));
    const std::string calls = hives.take_calls();
    EXPECT_EQ(calls, "detach near; destroy near; initialise far; attach far; ");
    walk.streamer.set_node_type("hive", nullptr);
    EXPECT_EQ(hives.take_calls(), "detach far; destroy far; ");
}

TEST_F(Apiary, AnInstanceIsAttachedOnlyOnceItIsInitialised) {
    jobs::Deferral loading;
    hives.loaded = loading.counter();
    while (hives.calls.empty()) {
        scheduler.run_until(walk.streamer.loads());
        walk.update(at(1000, 0));
    }
    for (int update = 0; update < 5; ++update) walk.update(at(1000, 0));
    EXPECT_EQ(hives.take_calls(), "initialise far; ");
    EXPECT_EQ(walk.streamer.progress(), Progress::loading);
    loading.complete();
    walk.settle(at(1000, 0));
    EXPECT_EQ(hives.take_calls(), "attach far; ");
}

TEST_F(Apiary, ACancelledInstanceOutlivesItsWorkAndItsSector) {
    jobs::Deferral loading;
    hives.loaded = loading.counter();
    while (hives.calls.empty()) {
        scheduler.run_until(walk.streamer.loads());
        walk.update(at(1000, 0));
    }
    walk.update(at(9000, 0));
    EXPECT_EQ(walk.streamer.counts().resident_sectors, 0u);
    EXPECT_EQ(hives.take_calls(), "initialise far; cancel far; ");
    loading.complete();
    while (hives.calls.empty()) scheduler.run_until(jobs::Scheduler::Clock::now() + std::chrono::milliseconds{1});
    EXPECT_EQ(hives.take_calls(), "destroy far; ");
}

TEST_F(Apiary, TriggersStartAndEndAQuest) {
    Triggers triggers{walk.streamer};
    const auto visit = [&](float x, float z) {
        walk.settle(at(x, z));
        triggers.update(std::array{at(x, z)});
        walk.settle(at(x, z));
        std::string events;
        for (const TriggerEvent& event : triggers.events()) events += event.is_entry ? "in; " : "out; ";
        return events + hives.take_calls();
    };
    // The boxes are turned, so they are long from north to south.
    EXPECT_EQ(visit(210, 0), "");
    EXPECT_EQ(visit(200, 15), "in; initialise prize; attach prize; ");
    EXPECT_EQ(visit(200, -15), "");
    EXPECT_EQ(visit(250, 0), "out; ");
    EXPECT_EQ(visit(300, 0), "in; detach prize; destroy prize; ");
    EXPECT_EQ(visit(5000, 0), "out; ");
    EXPECT_EQ(walk.streamer.set_quest("jam", true).error().code, ErrorCode::not_found);
}

}  // namespace
}  // namespace sprawl::world
