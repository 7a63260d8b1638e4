#include "with_workers.h"

#include <sprawl/jobs/blocking_thread.h>

#include <latch>

namespace sprawl::jobs {
namespace {

using Building = WithWorkers;
SPRAWL_AT_EACH_WORKER_COUNT(Building);

constexpr std::array kPriorities{Priority::critical, Priority::high, Priority::normal, Priority::background};

TEST_P(Building, EachJobFollowsTheOneBefore) {
    for (const Priority priority : kPriorities) {
        std::vector<int> order;
        Builder chain{priority};
        for (int index = 0; index < 1000; ++index) chain.add("step", [&, index] { order.push_back(index); });
        EXPECT_TRUE(order.empty());
        run(chain);
        EXPECT_TRUE(std::ranges::equal(order, std::views::iota(0, 1000)));
    }
}

TEST_P(Building, AFenceWaitsForEveryParallelJob) {
    for (const Priority priority : kPriorities) {
        for (const int width : {1, 2, 63, 64, 65, 129, 5000}) {
            std::vector<int> first(width), second(width);
            Builder chain{priority};
            for (int index = 0; index < width; ++index) chain.add_parallel("first", [&, index] { ++first[index]; });
            chain.fence();
            for (int index = 0; index < width; ++index) {
                chain.add_parallel("second", [&, index] { second[index] += first[width - 1 - index]; });
            }
            run(chain);
            EXPECT_EQ(std::ranges::count(second, 1), width);
        }
    }
}

TEST_P(Building, UnfencedJobsRunOnAllWorkersAtOnce) {
    std::latch all_started{GetParam()};
    std::vector<int> ran_on(GetParam());
    Builder chain;
    for (unsigned index = 0; index < GetParam(); ++index) {
        chain.add_parallel("meet", [&] {
            ++ran_on[Scheduler::worker_index()];
            all_started.arrive_and_wait();
        });
    }
    run(chain);
    EXPECT_EQ(std::ranges::count(ran_on, 1), GetParam());
}

TEST_P(Building, AParallelForVisitsEachIndexOnceBeforeItsEpilogue) {
    for (const Priority priority : kPriorities) {
        for (const std::size_t count : {0, 1, 2, 17, 10'000}) {
            std::vector<int> visits(count);
            std::ptrdiff_t visited_once = -1;
            Builder chain{priority};
            chain.parallel_for(
                "visit", count, [&](std::size_t index) { ++visits[index]; },
                [&] { visited_once = std::ranges::count(visits, 1); });
            run(chain);
            EXPECT_EQ(visited_once, std::ssize(visits));
        }
    }
}

TEST_P(Building, FixedBatchesDoNotDependOnTheWorkers) {
    std::vector<std::size_t> ends(4);
    Builder chain;
    chain.parallel_for_batches("batch", 1000, 300,
                               [&](std::size_t begin, std::size_t end) { ends.at(begin / 300) += end; });
    run(chain);
    EXPECT_EQ(ends, (std::vector<std::size_t>{300, 600, 900, 1000}));
}

TEST_P(Building, CapturesMayBeMoveOnlyOrLargeAndDieBeforeTheNextStep) {
    auto shared = std::make_shared<int>(0);
    long owners_afterwards = 0;
    struct alignas(128) Large {
        std::array<int, 1000> numbers{5};
    };
    Builder chain;
    chain.add("own",
              [shared, owned = std::make_unique<int>(2), large = Large{}] { *shared = *owned + large.numbers[0]; });
    chain.parallel_for("loop", 3, [shared](std::size_t) {});
    chain.add("count", [&] { owners_afterwards = shared.use_count(); });
    run(chain);
    EXPECT_EQ(*shared, 7);
    EXPECT_EQ(owners_afterwards, 1);
}

TEST_P(Building, ForgottenChainsRunBeforeTheSchedulerEnds) {
    std::atomic<int> ran = 0;
    for (const Priority priority : kPriorities) {
        Builder chain{priority};
        chain.add("first", [&] { Builder{}.add("forgotten", [&] { ++ran; }); });
        chain.add_on_main_thread("second", [&] { ++ran; });
    }
    scheduler.reset();
    EXPECT_EQ(ran, 8);
}

TEST_P(Building, AChainWaitsForADeferralThatAnotherThreadCompletes) {
    int read = 0;
    int seen = 0;
    Builder chain;
    Deferral reading = chain.defer();
    chain.add("use", [&] { seen = read; });
    const Counter used = chain.finish();
    scheduler->run_until(Scheduler::Clock::now() + std::chrono::milliseconds{1});
    EXPECT_FALSE(used.is_done());
    const BlockingThread reader{"reader", [&] {
                                    read = 42;
                                    reading.complete();
                                }};
    scheduler->run_until(used);
    EXPECT_EQ(seen, 42);
}

TEST_P(Building, ADroppedDeferralReleasesALongRowOfWaiters) {
    std::optional<Deferral> gate{std::in_place};
    Counter last = gate->counter();
    for (int index = 0; index < 20'000; ++index) {
        Builder chain;
        chain.wait_for(last);
        last = chain.finish();
    }
    EXPECT_FALSE(last.is_done());
    gate.reset();
    scheduler->run_until(last);
    EXPECT_TRUE(last.is_done());
}

void count_leaves(int depth, int width, std::atomic<int>& leaves) {
    if (depth == 0) return void(++leaves);
    Builder children = Builder::children();
    for (int index = 0; index < width; ++index) {
        children.add_parallel("node", [=, &leaves] { count_leaves(depth - 1, width, leaves); });
    }
}

TEST_P(Building, AJobIsFinishedOnlyWhenItsDescendantsAre) {
    for (const Priority priority : kPriorities) {
        std::atomic<int> leaves = 0;
        int seen = 0;
        Builder chain{priority};
        chain.add("wide", [&] { count_leaves(6, 3, leaves); });
        chain.add("deep", [&] { count_leaves(5000, 1, leaves); });
        chain.parallel_for("loop", 10, [&](std::size_t) { count_leaves(1, 2, leaves); }, [&] { seen = leaves; });
        run(chain);
        EXPECT_EQ(seen, 729 + 1 + 20);
    }
}

TEST_P(Building, ChildrenMayUseTheCapturesOfTheirParent) {
    int seen = 0;
    Builder chain;
    chain.add("parent", [&, numbers = std::vector{1, 2, 3}] {
        Builder::children().add("child", [&] { seen = std::accumulate(numbers.begin(), numbers.end(), 0); });
    });
    run(chain);
    EXPECT_EQ(seen, 6);
}

TEST_P(Building, ACancelledChainStillRunsToItsEnd) {
    const CancelToken token;
    int worked = 0;
    bool cleaned_up = false;
    Builder chain;
    for (int index = 0; index < 10; ++index) {
        chain.add("work", [&worked, token] {
            if (!token.is_cancelled() && ++worked == 3) token.cancel();
        });
    }
    chain.add("clean up", [&] { cleaned_up = true; });
    run(chain);
    EXPECT_EQ(worked, 3);
    EXPECT_TRUE(cleaned_up);
}

TEST_P(Building, AMainThreadJobRunsThere) {
    std::vector<std::thread::id> threads;
    Builder chain;
    for (int index = 0; index < 50; ++index) {
        chain.parallel_for("elsewhere", 32, [](std::size_t) {});
        chain.add_on_main_thread("window", [&] { threads.push_back(std::this_thread::get_id()); });
    }
    run(chain);
    EXPECT_EQ(std::ranges::count(threads, std::this_thread::get_id()), 50);
}

}  // namespace
}  // namespace sprawl::jobs
