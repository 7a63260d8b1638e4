#include "with_workers.h"

#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/trace/log.h>

#include <nlohmann/json.hpp>

#include <latch>
#include <list>
#include <set>

namespace sprawl::jobs {
namespace {

using namespace std::chrono_literals;

using Scheduling = WithWorkers;
SPRAWL_AT_EACH_WORKER_COUNT(Scheduling);

TEST(DefaultWorkers, AreAsManyAsTheCoresThatTheProcessMayUse) {
    std::jthread{[] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(Scheduler{}.worker_count(), 1u);
    }}.join();
}

TEST(OneWorker, TakesTheMostUrgentJobFirstEvenInTheMiddleOfAChain) {
    Scheduler scheduler{1};
    std::string order;
    const auto add = [&](Priority priority, char letter) {
        Builder{priority}.add("job", [&, letter] { order += letter; });
    };
    Builder chain;
    chain.add("first", [&] {
        add(Priority::high, 'h');
        add(Priority::critical, 'c');
    });
    chain.add("second", [&] { order += 'n'; });
    scheduler.run_until(chain.finish());
    EXPECT_EQ(order, "chn");
}

TEST_P(Scheduling, BackgroundWorkGetsDoneWhileFrameWorkNeverRunsOut) {
    std::atomic<bool> loaded = false;
    std::atomic<int> ran = 0;
    const auto keep_busy = [&](this const auto& self) -> void {
        if (++ran == 100) Builder{Priority::background}.add("load", [&] { loaded = true; });
        std::this_thread::sleep_for(10us);
        if (!loaded) Builder::children().add("busy", self);
    };
    Builder frame{Priority::critical};
    for (unsigned index = 0; index < 2 * GetParam(); ++index) frame.add_parallel("busy", keep_busy);
    run(frame);
    EXPECT_TRUE(loaded);
}

TEST_P(Scheduling, FramesFinishWhileBackgroundJobsAreStuck) {
    if (GetParam() == 1) GTEST_SKIP() << "a lone worker has to take background jobs";
    std::latch frames_done{1};
    Builder loads{Priority::background};
    for (int index = 0; index < 64; ++index) loads.add_parallel("long load", [&] { frames_done.wait(); });
    const Counter loaded = loads.finish();
    for (int frame = 0; frame < 20; ++frame) {
        Builder chain;
        chain.parallel_for("update", 100, [](std::size_t) {});
        run(chain);
        scheduler->run_until(Scheduler::Clock::now() + 1ms);
    }
    EXPECT_FALSE(loaded.is_done());
    frames_done.count_down();
    scheduler->run_until(loaded);
}

TEST_P(Scheduling, AFrameMayWaitForBackgroundWork) {
    int loaded = 0;
    Builder load{Priority::background};
    load.add("load", [&] { loaded = 1; });
    Builder frame;
    frame.wait_for(load.finish());
    frame.add("use", [&] { loaded *= 2; });
    run(frame);
    EXPECT_EQ(loaded, 2);
}

TEST_P(Scheduling, IdleWorkersUseNoProcessorTime) {
    scheduler->run_until(Scheduler::Clock::now() + 20ms);
    const std::clock_t before = std::clock();
    scheduler->run_until(Scheduler::Clock::now() + 100ms);
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 40);
}

TEST_P(Scheduling, FrameJobsMakeNoLargeAllocationAndBackgroundOnesAreNotCounted) {
    const std::uint64_t before = memory::large_allocations();
    Builder load{Priority::background};
    load.add("load", [] { const Vector<char> bytes(9000, 'x', memory::pools::resources); });
    Builder frame;
    frame.wait_for(load.finish());
    for (int index = 0; index < 10'000; ++index) frame.add_parallel("tiny", [] {});
    run(frame);
    EXPECT_EQ(memory::large_allocations(), before);
}

TEST_P(Scheduling, RandomGraphsBuiltFromManyThreadsKeepTheirOrder) {
    constexpr int kChains = 300;
    const auto build_and_wait = [](unsigned seed) {
        std::mt19937 random{seed};
        std::vector<std::array<int, 8>> cells(kChains);
        std::vector<int> depths(kChains), expected(kChains);
        std::vector<Counter> counters{Counter{}};
        Builder all;
        for (int index = 1; index < kChains; ++index) {
            const std::size_t earlier = random() % index;
            expected[index] = expected[earlier] + 1;
            Builder chain{static_cast<Priority>(random() % 4)};
            chain.wait_for(counters[earlier]);
            chain.add("parent", [&, index, earlier] {
                Builder::children().parallel_for(
                    "fill", 8, [&, index, earlier](std::size_t cell) { cells[index][cell] = depths[earlier]; });
            });
            chain.add("sum", [&, index] { depths[index] = std::ranges::min(cells[index]) + 1; });
            all.wait_for(counters.emplace_back(chain.finish()));
        }
        Scheduler::current().run_until(all.finish());
        EXPECT_EQ(depths, expected);
    };
    for (unsigned round = 0; round < 10; ++round) {
        Builder outsiders;
        std::list<BlockingThread> threads;
        for (unsigned index = 1; index <= 2; ++index) {
            threads.emplace_back("outsider", [&, index, done = outsiders.defer()]() mutable {
                build_and_wait(3 * round + index);
                done.complete();
            });
        }
        build_and_wait(3 * round);
        run(outsiders);
    }
}

std::string logged;

TEST_P(Scheduling, LongFrameJobsAndBlockingWaitsAreFlaggedOnce) {
    logged.clear();
    const trace::LogSink before =
        trace::set_log_sink([](trace::Level, std::string_view line) { logged.append(line) += '\n'; });
    scheduler->flag_jobs_longer_than(1ms);
    for (const Priority priority : {Priority::normal, Priority::normal, Priority::background}) {
        Builder chain{priority};
        chain.add(priority == Priority::normal ? "slow" : "cook", [] { std::this_thread::sleep_for(2ms); });
        run(chain);
    }
    Builder chain{Priority::background};
    chain.add("blocker", [&] {
        Builder inner{Priority::background};
        inner.add("inner", [] {});
        run(inner);
    });
    run(chain);
    trace::set_log_sink(before);
    EXPECT_TRUE(logged.starts_with("job 'slow' took ")) << logged;
    EXPECT_TRUE(logged.contains("job 'blocker' waits in run_until")) << logged;
    EXPECT_EQ(std::ranges::count(logged, '\n'), 2) << logged;
}

/// Binds each end of each arrow to the zone round it, as a trace viewer does.
std::set<std::string> arrows_in(const nlohmann::json& events) {
    const auto zone_at = [&](const nlohmann::json& point) -> std::string {
        for (const auto& zone : events) {
            if (zone["ph"] != "X" || zone["tid"] != point["tid"]) continue;
            if (zone["ts"] <= point["ts"] && point["ts"] <= zone["ts"].get<double>() + zone["dur"].get<double>())
                return zone["name"];
        }
        return "nothing";
    };
    std::map<int, std::string> by_id;
    for (const auto& event : events) {
        if (event["ph"] == "s") by_id[event["id"]] = zone_at(event);
        if (event["ph"] == "f") by_id[event["id"]] += ">" + zone_at(event);
    }
    return by_id | std::views::values | std::ranges::to<std::set>();
}

TEST_P(Scheduling, TheTraceShowsEachDependency) {
    trace::start();
    Builder load{Priority::background};
    load.add("read", [] { trace::plot("bytes", 5); });
    Builder chain;
    chain.wait_for(load.finish());
    chain.add_parallel("meshes", [] { Builder::children().add("\"child\"", [] {}); });
    chain.add_parallel("shapes", [] {});
    chain.add("publish", [] {});
    run(chain);

    const Result<> unwritable = trace::write(testing::TempDir() + "no such folder/trace.json");
    EXPECT_TRUE(unwritable.error().message.view().contains("no such folder"));
    const std::string path = testing::TempDir() + "sprawl-trace-" + std::to_string(getpid()) + ".json";
    ASSERT_TRUE(trace::write(path));
    const auto events = nlohmann::json::parse(std::ifstream{path})["traceEvents"];
    std::filesystem::remove(path);
    EXPECT_EQ(arrows_in(events), (std::set<std::string>{"read>meshes", "read>shapes", "meshes>\"child\"",
                                                        "meshes>publish", "shapes>publish", "\"child\">publish"}));
    EXPECT_TRUE(events.dump().contains(R"({"args":{"value":5},"name":"bytes","ph":"C")"));
}

}  // namespace
}  // namespace sprawl::jobs
