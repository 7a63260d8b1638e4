#include "walk.h"

#include <sprawl/world/late_nodes.h>

namespace sprawl::world {
namespace {

/// A node may come in this far out of range, for a distance of up to 400 m; and stay until this far.
constexpr float kEntryMargin = 7, kKeepMargin = 28;

/// Round the middle of the town, in steps of about 9 m.
Observer on_circle(int step) { return at(600 + 450 * cos(float(step) / 50), 600 + 450 * sin(float(step) / 50)); }

class Streaming : public InTown {
protected:
    /// Every node in range is there, and none that is more than `margin` out of it.
    void expect_nodes_in_range(const Walk& walk, std::vector<Observer> observers, float margin) const {
        const float scale = walk.distance_scale * walk.streamer.counts().detail;
        const std::set<std::uint32_t> ids = walk.mirror.mesh_ids();
        std::size_t fewest_lights = 0, most_lights = 0;
        for (const ReferenceNode& node : nodes) {
            bool must = false, may = false;
            for (const Observer& observer : observers) {
                must |= node.beyond(observer, scale) < 0;
                may |= node.beyond(node.whole, observer, scale) < margin * max(scale, 1.0f);
            }
            fewest_lights += node.is_light && must;
            most_lights += node.is_light && may;
            if (!node.is_light && must == may)
                ASSERT_EQ(ids.contains(node.id), must) << node.beyond(observers[0], scale);
        }
        EXPECT_GE(walk.mirror.lights.size(), fewest_lights);
        EXPECT_LE(walk.mirror.lights.size(), most_lights);
        EXPECT_EQ(walk.streamer.counts().attached_nodes, ids.size() + walk.mirror.lights.size());
    }
};

TEST_F(Streaming, AWorldOpensWhateverTheBudgetsOfWhatCanShrink) {
    using namespace memory::pools;
    const std::array usual{resources.budget(), ai.budget()};
    resources.set_budget(10'000);  // Less than zstd alone needs.
    ai.set_budget(1);
    const Result<World> opened = World::open(path);
    resources.set_budget(usual[0]);
    ai.set_budget(usual[1]);
    ASSERT_TRUE(opened) << opened.error().message.view();
    EXPECT_GE(memory::pools::world.used(), opened->manifest().sectors.size_bytes());
}

TEST_F(Streaming, AttachesWhatBruteForceFindsAlongAWalk) {
    for (const float scale : {1.0f, 0.4f, 3.0f}) {
        Walk walk{path};
        walk.distance_scale = scale;
        for (int step = 0; step < 60; ++step) {
            walk.settle(on_circle(step));
            ASSERT_NO_FATAL_FAILURE(
                expect_nodes_in_range(walk, {on_circle(step)}, step == 0 ? kEntryMargin : kKeepMargin));
        }
        EXPECT_GT(walk.mirror.instances.size(), 20u);
    }
    EXPECT_TRUE(log.lines().empty());
}

TEST_F(Streaming, SmallStepsMissNothing) {
    Walk walk{path};
    for (float x = 500; x < 530; x += 0.25f) {
        walk.settle(at(x, 500));
        ASSERT_NO_FATAL_FAILURE(expect_nodes_in_range(walk, {at(x, 500)}, kKeepMargin));
    }
}

TEST_F(Streaming, FollowsAChangeOfMultiplierWithoutMoving) {
    Walk walk{path};
    for (const float scale : {1.0f, 20.0f, 0.5f}) {
        walk.distance_scale = scale;
        walk.settle(on_circle(0));
        expect_nodes_in_range(walk, {on_circle(0)}, kKeepMargin);
    }
}

TEST_F(Streaming, OneTypesDistancesScaleByThemselves) {
    Walk walk{path};
    EXPECT_EQ(walk.streamer.scale_distances("lamp", 2).error().code, ErrorCode::not_found);
    ASSERT_TRUE(walk.streamer.scale_distances("light", 3));
    for (ReferenceNode& node : nodes) {
        if (node.is_light) node.own.distance = node.whole.distance *= 3;
    }
    walk.settle(at(600, 600));
    expect_nodes_in_range(walk, {at(600, 600)}, kEntryMargin);
    EXPECT_GT(walk.mirror.lights.size(), 12u);
}

TEST_F(Streaming, FollowsSeveralObserversAsTheyComeAndGo) {
    Walk walk{path};
    for (int step = 0; step < 30; ++step) {
        std::vector<Observer> observers{on_circle(step), at(600, 600), on_circle(200 - step)};
        observers.resize(1 + step / 4 % 3);
        walk.settle(observers);
        ASSERT_NO_FATAL_FAILURE(expect_nodes_in_range(walk, observers, kKeepMargin));
    }
}

TEST_F(Streaming, ATeleportCanBeAwaited) {
    Walk walk{path};
    walk.settle(on_circle(0));
    walk.budget.work = 40;
    const std::vector<Observer> both{on_circle(0), on_circle(150)};
    int updates = 0;
    for (const jobs::Counter arrival = walk.streamer.arrival(1); !arrival.is_done(); ++updates) {
        walk.update(both);
        scheduler->run_until(walk.streamer.loads());
    }
    EXPECT_GT(updates, 3);
    expect_nodes_in_range(walk, both, kEntryMargin);
}

TEST_F(Streaming, LooksAhead) {
    Walk walk{path};
    walk.settle(at(300, 600, {80, 0, 0}));
    const std::set<std::uint32_t> ids = walk.mirror.mesh_ids();
    for (const ReferenceNode& node : nodes) {
        if (!node.is_light && node.beyond(at(340, 600)) < 0) EXPECT_TRUE(ids.contains(node.id));
        if (node.beyond(at(500, 600)) < 0) EXPECT_TRUE(walk.streamer.sector(node.sector));
    }
}

TEST_F(Streaming, AWalkAlongABorderReloadsNothing) {
    for (float border = 500; border < 564; border += 8) {
        Walk walk{path};
        const auto pace = [&] {
            walk.settle(at(border - 4, 600, {1.5f, 0, 0}));
            walk.settle(at(border + 4, 600, {-1.5f, 0, 0}));
        };
        pace();
        pace();
        const auto before = std::pair{walk.streamer.counts().sector_loads, walk.mirror.history};
        for (int lap = 0; lap < 3; ++lap) pace();
        EXPECT_EQ(std::pair(walk.streamer.counts().sector_loads, walk.mirror.history), before);
    }
}

TEST_F(Streaming, LockStepGivesTheSameSlotsAtAnyWorkerCountAndDiskSpeed) {
    std::set<std::uint64_t> histories;
    for (const unsigned workers : {1u, 2u, 8u}) {
        scheduler.emplace(workers);
        Walk walk{path};
        if (workers == 2) walk.world.loader().simulate({.seek_milliseconds = 0.2});
        walk.distance_scale = 2;
        for (int step = 0; step < 100; step += 5) walk.settle(on_circle(step));
        histories.insert(walk.mirror.history);
    }
    EXPECT_EQ(histories.size(), 1u);
}

TEST_F(Streaming, StartsAfreshAfterClear) {
    Walk fresh{path}, used{path};
    used.settle(at(550, 560));
    used.update(at(50, 50));
    used.streamer.clear();
    used.capture();
    EXPECT_TRUE(used.mirror.instances.empty() && used.mirror.geometries.empty() && used.mirror.lights.empty());
    used.mirror.history = 0;
    for (Walk* walk : {&fresh, &used}) walk->settle(at(560, 560));
    EXPECT_EQ(used.mirror.history, fresh.mirror.history);
}

TEST_F(Streaming, LibraryMeshesAndTexturesComeAndGoWithTheirUsers) {
    Walk walk{path};
    walk.settle(at(-5000, 0));
    const std::size_t idle_bytes = memory::pools::streaming.used();
    for (int visit = 0; visit < 2; ++visit) {
        walk.settle(at(1000, 1000));
        EXPECT_TRUE(walk.mirror.textures.empty());
        walk.settle(at(50, 50));
        EXPECT_TRUE(walk.mirror.textures.size() == 1 && walk.mirror.textures.contains(0));
    }
    walk.settle(at(-5000, 0));
    EXPECT_TRUE(walk.mirror.textures.empty() && walk.mirror.geometries.empty() && walk.mirror.instances.empty());
    EXPECT_EQ(memory::pools::streaming.used(), idle_bytes);
}

TEST_F(Streaming, KeepsToItsBudgetAndMakesNoLargeAllocation) {
    Walk walk{path};
    walk.budget = {.work = 25, .upload_bytes = 1};
    const std::uint64_t before = memory::large_allocations();
    for (int step = 0; step < 200; ++step) walk.update(on_circle(step));
    for (const int step : {0, 150}) walk.settle(on_circle(step));
    EXPECT_EQ(memory::large_allocations(), before);
    EXPECT_GE(walk.most_changes, 25u);
    EXPECT_LT(walk.most_changes, 25u + test::Town::kPropsInABlock);
    expect_nodes_in_range(walk, {on_circle(150)}, kKeepMargin);
}

TEST_F(Streaming, ATimeBudgetEndsAnUpdateEarly) {
    Walk walk{path};
    walk.distance_scale = 4;
    walk.budget.time = std::chrono::microseconds{0};
    walk.settle(at(600, 600));
    EXPECT_GT(walk.mirror.instances.size(), 2000u);
    EXPECT_LT(walk.most_changes, 200u);
}

TEST_F(Streaming, AFailedReadIsReportedOnceAndTriedAgain) {
    Walk walk{path};
    walk.world.loader().simulate({.error_share = 0.1});
    walk.distance_scale = 3;
    walk.settle(at(600, 600));
    EXPECT_GT(log.lines().size(), 0u);
    EXPECT_EQ(log.lines().size(), walk.streamer.counts().failed_parts);
    expect_nodes_in_range(walk, {at(600, 600)}, kEntryMargin);
}

TEST_F(Streaming, AnInstanceFadesOutWhereItsNodeLeavesRange) {
    Walk walk{path};
    walk.distance_scale = 1.5f;
    ASSERT_TRUE(walk.streamer.scale_distances("mesh", 2));
    walk.settle(at(600, 600));
    ASSERT_FALSE(walk.mirror.instances.empty());
    for (const auto& [slot, instance] : walk.mirror.instances) {
        EXPECT_FLOAT_EQ(instance.fade_distance * walk.snapshot.fade_scale,
                        3 * nodes[instance.stable_id].whole.distance);
    }
}

TEST_F(Streaming, RealTimeNeverWaitsForTheDisk) {
    Walk walk{path};
    walk.world.loader().simulate({.seek_milliseconds = 1e9});
    for (int step = 0; step < 100; ++step) walk.update(on_circle(step * 7));
    EXPECT_NE(walk.streamer.progress(), Progress::settled);
}

TEST_F(Streaming, ADamagedSectorIsReportedOnceAndTheRestGoesOn) {
    const Observer here = at(600, 600);
    const std::uint32_t damaged = sector_near(here);
    test::damage_part(path, {format::PartKind::sector, damaged});
    Walk walk{path};
    for (const Observer& observer : {here, at(-5000, 0), here}) walk.settle(observer);

    ASSERT_EQ(log.lines().size(), 1u);
    EXPECT_TRUE(log.lines()[0].starts_with(path + ": sector/" + std::to_string(damaged) + ": ")) << log.lines()[0];
    std::erase_if(nodes, [&](const ReferenceNode& node) { return node.sector == damaged; });
    expect_nodes_in_range(walk, {here}, kEntryMargin);
}

TEST_F(Streaming, ADamagedMeshOrTextureLosesOnlyItsUsers) {
    test::damage_part(path, {format::PartKind::mesh, 0});
    test::damage_part(path, {format::PartKind::texture, 0});
    Walk walk{path};
    walk.settle(at(100, 100));
    EXPECT_EQ(log.lines().size(), 2u);
    EXPECT_EQ(walk.streamer.counts().failed_parts, 2u);
    EXPECT_GT(walk.mirror.instances.size(), 20u);
    EXPECT_TRUE(walk.mirror.textures.empty());
}

TEST_F(Streaming, AFullSceneKeepsWhatIsNearAndRecovers) {
    for (const scene::Limits limits : {scene::Limits{.instances = 60}, {.lights = 1}, {.geometries = 3}}) {
        const test::CapturedLog warnings;
        Walk walk{path, limits};
        walk.distance_scale = 2;
        walk.settle(at(600, 600));
        EXPECT_LT(walk.streamer.counts().detail, 1);
        expect_nodes_in_range(walk, {at(600, 600)}, kKeepMargin);

        for (int step = 0; step < 60; ++step) walk.settle(at(-2000 - 100 * float(step), 0));
        EXPECT_EQ(walk.streamer.counts().detail, 1);
        EXPECT_EQ(warnings.lines().size(), 1u);
    }
}

TEST_F(Streaming, ASmallPoolShrinksDetailAndHolds) {
    constexpr std::size_t kBudget = 600_KiB;
    const std::size_t usual = memory::pools::streaming.budget();
    memory::pools::streaming.set_budget(kBudget);
    Walk walk{path};
    walk.distance_scale = 20;
    for (const int step : {0, 150, 10}) {
        walk.settle(on_circle(step));
        EXPECT_LE(memory::pools::streaming.used(), kBudget);
    }
    memory::pools::streaming.set_budget(usual);
    EXPECT_EQ(log.lines().size(), 1u) << testing::PrintToString(log.lines());
    EXPECT_LT(walk.streamer.counts().detail, 1);
    EXPECT_GT(walk.mirror.instances.size(), 100u);
}

class LateNodes : public InTown {
protected:
    std::size_t count_by_brute_force(std::span<const Observer> places) const {
        return std::ranges::count_if(nodes, [&](const ReferenceNode& node) {
            return std::ranges::any_of(places, [&](const Observer& place) {
                const double away = length(node.own.centre - offset_between({}, place.position));
                const double pixels = 2 * node.own.radius / away * 540 / std::tan(kPi / 6);
                return node.beyond(place) < 0 && pixels >= 16;
            });
        });
    }

    Walk walk{path};
    LateNodeAudit audit{walk.world.manifest(), walk.streamer, 1};
    const std::vector<Observer> path_walked{on_circle(0), on_circle(1), on_circle(40)};
};

TEST_F(LateNodes, ThereAreNoneInLockStep) {
    for (const Observer& place : path_walked) {
        walk.settle(place);
        audit.check_frame(place.position);
    }
    EXPECT_EQ(audit.finish(walk.world, walk.world.loader()), 0u);
}

TEST_F(LateNodes, ThoseOfSectorsThatNeverArriveCount) {
    for (const Observer& place : path_walked) audit.check_frame(place.position);
    EXPECT_GT(count_by_brute_force(path_walked), 100u);
    EXPECT_EQ(audit.finish(walk.world, walk.world.loader()), count_by_brute_force(path_walked));
}

TEST_F(LateNodes, ThoseLoadedButNotAttachedCount) {
    walk.budget.work = 0;
    for (int pass = 0; pass < 20; ++pass) {
        walk.update(path_walked[0]);
        scheduler->run_until(walk.streamer.loads());
    }
    ASSERT_TRUE(walk.streamer.sector(sector_near(path_walked[0])));
    audit.check_frame(path_walked[0].position);
    EXPECT_EQ(audit.finish(walk.world, walk.world.loader()), count_by_brute_force(std::span{path_walked}.first(1)));
}

}  // namespace
}  // namespace sprawl::world
