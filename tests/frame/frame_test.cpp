#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <gtest/gtest.h>

#include <random>

namespace sprawl::frame {
namespace {

/// Shows frames on an exact beat, and stamps each up to `jitter` early or late.
struct Display {
    Pace next(int beats = 1) {
        const double late = std::uniform_real_distribution{-jitter, jitter}(random);
        return clock.advance(Seconds{beats / hertz + late - std::exchange(was_late, late)});
    }

    double hertz;
    double jitter;
    std::mt19937 random{1};
    StepClock clock{};
    double was_late = 0;
};

TEST(StepClock, ADisplayNearAWholeNumberOfStepsGetsThatManyInEveryFrame) {
    for (const auto [hertz, steps] : {std::pair{60.0, 1u}, {59.94, 1u}, {60.2, 1u}, {29.97, 2u}}) {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Display display{hertz, 0.003, std::mt19937{seed}};
            // The clock starts by expecting 60 Hz.
            for (int frame = 0; steps > 1 && frame < 100; ++frame) display.next();
            for (int frame = 0; frame < 20'000; ++frame)
                ASSERT_EQ(display.next().steps, steps) << hertz << " Hz, seed " << seed << ", frame " << frame;
        }
    }
}

TEST(StepClock, OtherDisplaysMoveEvenlyAndKeepTime) {
    Display display{60, 0.001};
    for (const double hertz : {144.0, 75.0, 50.0, 240.0, 120.0}) {
        display.hertz = hertz;
        float blend = 0;
        for (int frame = 0; frame < 200; ++frame) blend = display.next().blend;
        double shown = 0;
        for (int frame = 0; frame < 10'000; ++frame) {
            const Pace pace = display.next();
            const double moved = (double(pace.steps) + pace.blend - std::exchange(blend, pace.blend)) / 60;
            ASSERT_NEAR(moved, 1 / hertz, 0.0002) << hertz << " Hz, where the timestamps are off by up to 0.002";
            ASSERT_NEAR(pace.seconds, moved, 1e-6);
            ASSERT_TRUE(pace.blend >= 0 && pace.blend <= 1);
            shown += moved;
        }
        EXPECT_NEAR(shown, 10'000 / hertz, 0.003);
    }
}

TEST(StepClock, AMissedFrameIsMadeUpAtOnceAndALongStallIsDropped) {
    Display display{60, 0.001};
    for (const auto [beats, steps] : {std::pair{1, 1u}, {2, 2u}, {3, 3u}, {600, 4u}}) {
        EXPECT_EQ(display.next(beats).steps, steps);
        for (int frame = 0; frame < 100; ++frame) ASSERT_EQ(display.next().steps, 1u) << beats;
    }
    for (int frame = 0; frame < 100; ++frame) ASSERT_EQ(display.next(10).steps, 4u);
    for (const double nonsense : {-1.0, std::nan("")}) EXPECT_EQ(StepClock{}.advance(Seconds{nonsense}).steps, 0u);
}

struct Tally : ThreadSafe {
    std::atomic<int> count;
};

class Counting final : public WorldSystem {
public:
    Counting() : WorldSystem{"counting", {Stage::ai}} { provide<Tally>(tally_); }
    void run(Stage, const Time&, jobs::Builder& chain) override {
        chain.parallel_for("count", 1000, [this](std::size_t) { ++tally_.count; });
    }

private:
    Tally tally_;
};

class Diary final : public GameSystem {
public:
    Diary() : GameSystem{"diary", {Stage::present, Stage::attachment, Stage::physics, Stage::input}} {}
    void run(Stage stage, const Time& time, jobs::Builder&) override {
        const Tally* tally = find<Tally>();
        entries.emplace_back(stage, time.step, time.blend, tally ? tally->count.load() : -1);
    }
    std::vector<std::tuple<Stage, std::uint64_t, float, int>> entries;
};

class Frame : public testing::Test {
protected:
    void run(const Pace& pace = {}) {
        jobs::Builder chain;
        systems.add_frame(chain, pace);
        scheduler.run_until(chain.finish());
    }

    jobs::Scheduler scheduler{4};
    Systems systems;
};

TEST_F(Frame, StagesRunInOrderAndEachWaitsForTheJobsOfTheLast) {
    const Diary& diary = systems.add<Diary>();
    systems.add<Counting>();
    run({.steps = 2, .blend = 0.25f});
    using enum Stage;
    const decltype(diary.entries) expected{{input, 0, 1, 0},         {physics, 0, 1, 1000},   {attachment, 0, 1, 1000},
                                           {input, 1, 1, 1000},      {physics, 1, 1, 2000},   {attachment, 1, 1, 2000},
                                           {present, 2, 0.25, 2000}, {attachment, 2, 1, 2000}};
    EXPECT_EQ(diary.entries, expected);
}

TEST_F(Frame, SystemsOfOneStageRunSideBySide) {
    // Each waits for the other, so one after the other they would never end.
    std::array<jobs::Deferral, 2> started;
    int ended = 0;
    for (const int index : {0, 1}) {
        systems.add_function<WorldSystem>("twin", Stage::ai, [&, index](const Time&, jobs::Builder& chain) {
            started[index].complete();
            chain.wait_for(started[1 - index].counter());
            chain.add("end", [&] { ++std::atomic_ref{ended}; });
        });
    }
    run();
    EXPECT_EQ(ended, 2);
}

TEST_F(Frame, GameSystemsSitOutAPreviewAndOutliveTheWorld) {
    const Diary& diary = systems.add<Diary>();
    systems.add<Counting>();
    systems.set_preview(true);
    run();
    EXPECT_TRUE(diary.entries.empty());
    EXPECT_EQ(systems.find<Tally>()->count, 1000);

    systems.set_preview(false);
    systems.close_world();
    run();
    EXPECT_EQ(diary.entries.front(), std::tuple(Stage::input, 0u, 1.0f, -1));
}

}  // namespace
}  // namespace sprawl::frame
