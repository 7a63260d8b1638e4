#include "with_scripts.h"

namespace sprawl::jobs {
namespace {

using namespace std::chrono_literals;

using Scripts = WithScripts;
SPRAWL_AT_EACH_WORKER_COUNT(Scripts);

Script<int> count_frames(int& seen, int count) {
    for (; seen < count; ++seen) co_await next_frame();
    co_return seen;
}

Script<int> after(std::chrono::duration<double> time, Result<int> result) {
    co_await delay(time);
    co_return result;
}

TEST_P(Scripts, ResumeExactlyOnceAFrameInEveryContext) {
    const std::array contexts{any_worker(), any_worker(), main_thread(), make_serial_lane(),
                              any_worker(Priority::high)};
    std::vector<int> seen(1000);
    for (int index = 0; index < 1000; ++index) group->start(count_frames(seen[index], index % 13), contexts[index % 5]);
    settle();
    for (int frame = 1; frame <= 13; ++frame) {
        frames(1);
        for (int index = 0; index < 1000; ++index) ASSERT_EQ(seen[index], std::min(frame, index % 13));
    }
    EXPECT_TRUE(live_scripts().empty());
}

TEST_P(Scripts, OneStartedOrWokenBeforeAFrameSeesThatFrame) {
    const auto count_after = [](Event<>& event, int& seen) -> Script<int> {
        SPRAWL_CO_TRY(co_await event);
        co_return co_await count_frames(seen, 9);
    };
    for (const Shared<ScriptContext>& context : {any_worker(), main_thread(), make_serial_lane()}) {
        for (int round = 0; round < 50; ++round) {
            int from_start = 0, from_event = 0;
            Event<> event;
            ScriptGroup scripts{*clock};
            scripts.start(count_frames(from_start, 9), context);
            scripts.start(count_after(event, from_event), context);
            frames(1);
            event.fire();
            frames(2);
            ASSERT_EQ(std::pair(from_start, from_event), std::pair(3, 2));
        }
    }
}

TEST_P(Scripts, ADelayCountsGameTime) {
    const auto script = start(after(1s, 7));
    frames(59);
    EXPECT_FALSE(script.ready().is_done());
    frames(1);
    EXPECT_EQ(script.result(), 7);
}

TEST_P(Scripts, AwaitAJobChainAndAResource) {
    struct Token {
        Counter ready() const { return counter; }
        Counter counter;
    };
    Deferral loading;
    const auto script = start([](Token token) -> Script<int> {
        int value = 1;
        Builder chain{Priority::background};
        chain.add("double", [&] { value *= 2; });
        co_await chain.finish();
        co_await token;
        co_await token;
        co_return value;
    }({loading.counter()}));
    EXPECT_FALSE(script.ready().is_done());
    loading.complete();
    EXPECT_EQ(result_of(script), 2);
}

Script<std::unique_ptr<int>> add_up(Future<int> first, Event<int>& second) {
    const int left = SPRAWL_CO_TRY(co_await awaiting<int>(first));
    const int right = SPRAWL_CO_TRY(co_await second);
    co_return std::make_unique<int>(left + right);
}

Script<int> unbox(Script<std::unique_ptr<int>> child) { co_return *SPRAWL_CO_TRY(co_await std::move(child)); }

TEST_P(Scripts, ValuesComeFromSourcesEventsChildrenAndOtherScripts) {
    CompletionSource<int> source;
    Event<int> event;
    const auto sum = start(unbox(add_up(source.future(), event)));
    const auto watcher = start(awaiting<int>(sum));
    event.fire(100);  // Nobody awaits it yet.
    std::jthread{[&] { source.set(3); }}.join();
    EXPECT_FALSE(source.set(50));
    settle();
    event.fire(4);
    EXPECT_EQ(result_of(watcher), 7);
}

TEST_P(Scripts, AnErrorTravelsToEveryAwaiter) {
    CompletionSource<int> source;
    Event<int> event;
    const auto watcher = start(awaiting<int>(start(unbox(add_up(source.future(), event)))));
    source.set(fail(ErrorCode::io, "disk ", 2));
    EXPECT_EQ(result_of(watcher).error().message.view(), "disk 2");
}

TEST_P(Scripts, AllOfGivesEveryValueOrTheFirstFailure) {
    using Values = std::tuple<int, std::monostate, int>;
    const auto good = start(awaiting<Values>(all_of(after(50ms, 1), next_frame(), after(20ms, 2))));
    const auto bad =
        start(awaiting<Values>(all_of(after(1h, 1), next_frame(), after(20ms, fail(ErrorCode::full, "full")))));
    frames(3);
    EXPECT_EQ(good.result(), (Values{1, {}, 2}));
    EXPECT_EQ(bad.result().error().code, ErrorCode::full);
    EXPECT_TRUE(live_scripts().empty());
}

TEST_P(Scripts, AllOfTakesAnyNumber) {
    for (const int count : {0, 500}) {
        Event<> event;
        Vector<Script<>> children{memory::pools::gameplay};
        for (int index = 0; index < count; ++index) children.push_back(awaiting<void>(event.next()));
        const auto all = start(awaiting<void>(all_of(std::move(children))));
        EXPECT_EQ(live_scripts().size(), count > 0 ? count + 1u : 0u);
        event.fire();
        EXPECT_TRUE(result_of(all));
    }
}

Script<int> count_rings(Event<>& bell) {
    int rings = 0;
    while (co_await first_of(bell, delay(1s)) == 0) ++rings;
    co_return rings;
}

TEST_P(Scripts, FirstOfGivesTheWinnerAndCancelsTheRest) {
    Event<> bell;
    const auto script = start(count_rings(bell));
    for (int ring = 0; ring < 3; ++ring) {
        frames(59);
        bell.fire();
        settle();
    }
    frames(60);
    EXPECT_EQ(script.result(), 3);
    EXPECT_TRUE(live_scripts().empty());
    EXPECT_EQ(result_of(start(awaiting<std::size_t>(first_of(next_frame(), Counter{}, Counter{})))), 1u);
}

TEST_P(Scripts, ALongLoopOfChildrenNeedsNoStack) {
    const auto script = group->start([]() -> Script<int> {
        int sum = 0;
        for (int index = 0; index < 20'000; ++index) sum += *co_await []() -> Script<int> { co_return 1; }();
        co_return sum;
    }());
    EXPECT_EQ(result_of(script), 20'000);
}

Script<> wander(Shared<ScriptContext> lane, int& in_lane, std::vector<unsigned>& main_workers) {
    for (int round = 0; round < 20; ++round) {
        co_await move_to(lane);
        ++in_lane;
        co_await move_to(any_worker(Priority::background));
        co_await move_to(main_thread());
        main_workers.push_back(Scheduler::worker_index());
    }
    co_return {};
}

TEST_P(Scripts, MoveBetweenALaneTheBackgroundAndTheMainThread) {
    int in_lane = 0;
    std::vector<unsigned> main_workers;
    const auto lane = make_serial_lane();
    Builder all;
    for (int index = 0; index < 50; ++index) all.wait_for(group->start(wander(lane, in_lane, main_workers)).ready());
    run(all);
    EXPECT_EQ(in_lane, 1000);
    EXPECT_EQ(std::ranges::count(main_workers, 0u), 1000);
}

TEST_P(Scripts, AUsersContextRunsTurnsWhenItLikesOrDropsThem) {
    struct Stepper : ScriptContext {
        void post(ScriptTurn turn) override { next = std::move(turn); }
        std::optional<ScriptTurn> next;
    };
    const auto stepper = std::make_shared<Stepper>();
    int seen = 0;
    const auto script = group->start(count_frames(seen, 100), stepper);
    stepper->next->run();
    frames(5);
    EXPECT_EQ(seen, 0);
    stepper->next->run();
    EXPECT_EQ(seen, 1);
    frames(1);
    stepper->next.reset();
    EXPECT_EQ(result_of(script).error().code, ErrorCode::cancelled);
}

TEST_P(Scripts, AreListedWithWhatEachAwaits) {
    Event<> bell;
    int seen = 0;
    start(count_rings(bell));
    start(count_frames(seen, 100));
    frames(30);
    const auto scripts = live_scripts();
    ASSERT_EQ(scripts.size(), 4u);
    EXPECT_TRUE(std::string_view{scripts[0].site.function_name()}.contains("count_rings"));
    EXPECT_STREQ(scripts[0].awaits, "the first of its children");
    EXPECT_STREQ(scripts[1].awaits, "an event");
    EXPECT_STREQ(scripts[2].awaits, "a delay");
    EXPECT_EQ(scripts[2].parent, scripts[0].id);
    EXPECT_NEAR(scripts[2].seconds_left, 0.5, 1e-9);
    EXPECT_STREQ(scripts[3].awaits, "the next frame");
    group.reset();
}

}  // namespace
}  // namespace sprawl::jobs
