#include <sprawl/graph/detail/plan.h>

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace sprawl::graph::detail {
namespace {

using gpu::QueueRole;

constexpr std::array kOneQueue{QueueRole::main};

struct RandomGraph {
    explicit RandomGraph(unsigned seed) {
        std::mt19937 random{seed};
        resources.resize(2 + random() % 30);
        for (ResourceNeeds& resource : resources)
            resource = {random() % 8 == 0, 1 + random() % 5000, 1u << (random() % 9)};
        passes.resize(1 + random() % 40);
        ResourceSet written;
        for (PassUses& pass : passes) {
            if (queues.size() == 1 || (queues.size() < gpu::kMaxLists && random() % 3 == 0)) {
                queues.push_back(seed % 3 != 0 && random() % 2 == 0 ? QueueRole::compute : QueueRole::main);
            }
            pass.list = std::uint32_t(queues.size() - 1);
            for (unsigned count = random() % 4; count > 0; --count) pass.reads[random() % resources.size()] = true;
            for (unsigned count = 1 + random() % 2; count > 0; --count) pass.writes[random() % resources.size()] = true;
            pass.reads &= written;
            written |= pass.writes;
        }
    }

    bool uses(std::size_t pass, std::size_t id) const { return passes[pass].reads[id] || passes[pass].writes[id]; }

    bool overlap(const Plan& plan, std::size_t one, std::size_t other) const {
        if (one == other) return true;
        return !resources[one].outlives_frame && !resources[other].outlives_frame &&
               plan.offsets[one] < plan.offsets[other] + resources[other].bytes &&
               plan.offsets[other] < plan.offsets[one] + resources[one].bytes;
    }

    bool conflict(const Plan& plan, std::size_t early, std::size_t late) const {
        for (std::size_t one = 0; one < resources.size(); ++one) {
            for (std::size_t other = 0; other < resources.size(); ++other) {
                if (uses(early, one) && uses(late, other) && overlap(plan, one, other) &&
                    (passes[early].writes[one] || passes[late].writes[other])) {
                    return true;
                }
            }
        }
        return false;
    }

    QueueRole queue_of(std::size_t pass) const { return queues[passes[pass].list]; }

    /// By Vulkan's rules: a barrier orders its own queue, and a wait covers both queues' earlier and later work.
    /// Two waits may chain.
    bool is_ordered(const Plan& plan, std::size_t early, std::size_t late) const {
        if (queue_of(early) == queue_of(late)) {
            for (std::size_t pass = early + 1; pass <= late; ++pass) {
                if (plan.passes[pass].waits && queue_of(pass) == queue_of(late)) return true;
                if (queue_of(pass) != queue_of(late) && is_ordered(plan, early, pass) && is_ordered(plan, pass, late))
                    return true;
            }
            return false;
        }
        for (std::uint32_t list = passes[early].list; list <= passes[late].list; ++list) {
            if (queues[list] == queue_of(late) && plan.lists[list].waits_for >= passes[early].list) return true;
        }
        return false;
    }

    std::vector<ResourceNeeds> resources;
    std::vector<PassUses> passes;
    std::vector<QueueRole> queues{QueueRole::main};
};

TEST(Plan, NoWriteLandsOnAResourceThatIsStillNeeded) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        const RandomGraph graph{seed};
        const Plan plan = make_plan(graph.resources, graph.passes, graph.queues, true);
        std::vector<bool> is_intact(graph.resources.size());
        for (std::size_t pass = 0; pass < graph.passes.size(); ++pass) {
            if (!plan.passes[pass].runs) continue;
            for (std::size_t id = 0; id < graph.resources.size(); ++id) {
                if (!graph.passes[pass].writes[id]) continue;
                for (std::size_t other = 0; other < graph.resources.size(); ++other) {
                    if (graph.overlap(plan, id, other)) is_intact[other] = other == id;
                }
            }
            for (std::size_t id = 0; id < graph.resources.size(); ++id) {
                if (!graph.uses(pass, id)) continue;
                ASSERT_TRUE(is_intact[id]) << "seed " << seed;
                if (graph.resources[id].outlives_frame) continue;
                ASSERT_EQ(plan.offsets[id] % graph.resources[id].alignment, 0u);
                ASSERT_LE(plan.offsets[id] + graph.resources[id].bytes, plan.memory.transient);
            }
        }
    }
}

TEST(Plan, EveryHazardHasABarrierOrAWait) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        const RandomGraph graph{seed};
        const Plan plan = make_plan(graph.resources, graph.passes, graph.queues, seed % 4 != 0);
        for (std::size_t early = 0; early < graph.passes.size(); ++early) {
            for (std::size_t late = early + 1; late < graph.passes.size(); ++late) {
                if (plan.passes[early].runs && plan.passes[late].runs && !graph.is_ordered(plan, early, late)) {
                    ASSERT_FALSE(graph.conflict(plan, early, late)) << "seed " << seed;
                }
            }
        }
    }
}

TEST(Plan, AChainNeedsTwoBuffersAndADeadEndIsDropped) {
    const std::vector<ResourceNeeds> resources{{false, 100}, {false, 100}, {false, 100}, {false, 900}, {true}};
    const std::vector<PassUses> passes{{0, 1}, {1, 8}, {1, 2}, {2, 4}, {4, 16}};
    const Plan plan = make_plan(resources, passes, kOneQueue, true);
    EXPECT_FALSE(plan.passes[1].runs);
    EXPECT_EQ(plan.memory.transient, 200u);
    EXPECT_EQ(plan.memory.transient_unaliased, 300u);
    EXPECT_EQ(make_plan(resources, passes, kOneQueue, false).memory.transient, 300u);
}

TEST(Plan, QueuesForkAndJoinOnlyWhereDataFlowsAndShareNoMemoryInBetween) {
    const std::vector<ResourceNeeds> resources{{false, 10}, {false, 10}, {false, 10}, {false, 10}, {true}};
    const std::array queues{QueueRole::main, QueueRole::main, QueueRole::compute, QueueRole::main, QueueRole::main};
    // Depth; occlusion from it; meanwhile shadows in two steps; then lighting from both.
    const std::vector<PassUses> passes{{0, 1, 1}, {1, 2, 2}, {0, 4, 3}, {4, 8, 3}, {2 | 8, 16, 4}};
    const Plan plan = make_plan(resources, passes, queues, true);
    EXPECT_EQ(plan.lists[2].waits_for, 1u);
    EXPECT_EQ(plan.lists[3].waits_for, std::nullopt);
    EXPECT_EQ(plan.lists[4].waits_for, 2u);
    EXPECT_EQ(plan.memory.transient, 40u);
    EXPECT_EQ(make_plan(resources, passes, std::array<QueueRole, 5>{}, true).memory.transient, 30u);
}

TEST(Plan, IndependentPassesDoNotWaitForEachOther) {
    const std::vector<ResourceNeeds> resources{{false, 10}, {false, 10}, {true}};
    const Plan plan = make_plan(resources, std::vector<PassUses>{{0, 1}, {0, 2}, {3, 4}}, kOneQueue, true);
    EXPECT_FALSE(plan.passes[1].waits);
    EXPECT_TRUE(plan.passes[2].waits);
}

}  // namespace
}  // namespace sprawl::graph::detail
