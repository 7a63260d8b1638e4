#include "with_scripts.h"

#include <sprawl/core/hash.h>

#include <latch>

namespace sprawl::jobs {
namespace {

using namespace std::chrono_literals;

using Cancelling = WithScripts;
SPRAWL_AT_EACH_WORKER_COUNT(Cancelling);

struct Farewell {
    ~Farewell() { log += name; }
    std::string& log;
    char name;
};

template <class Awaitable>
Script<> guarded(std::string& log, char name, Awaitable awaitable) {
    const Farewell farewell{log, name};
    (void)co_await std::move(awaitable);
    log += '!';
    co_return {};
}

TEST_P(Cancelling, RunsDestructorsAtOnceWhateverTheScriptAwaits) {
    std::string log;
    Deferral never;
    Event<> event;
    start(guarded(log, 'a', next_frame()));
    start(guarded(log, 'b', next_frame()), main_thread());
    start(guarded(log, 'c', delay(1ms)));
    start(guarded(log, 'd', never.counter()));
    start(guarded(log, 'e', event.next()));
    EXPECT_TRUE(group->cancel().is_done());
    EXPECT_EQ(log, "abcde");
    never.complete();
    event.fire();
    frames(2);
    EXPECT_EQ(log, "abcde");
}

TEST_P(Cancelling, EndsChildrenBeforeParentsAndTellsWaiters) {
    std::string log;
    const auto script = start(guarded(log, 'p', all_of(guarded(log, 'c', guarded(log, 'g', delay(1h))))));
    const auto waiter = start(awaiting<void>(script));
    script.cancel();
    script.cancel();
    EXPECT_EQ(log, "gcp");
    EXPECT_EQ(result_of(waiter).error().code, ErrorCode::cancelled);
}

TEST_P(Cancelling, AScriptThatHasNotRunNeverDoes) {
    std::string log;
    (void)guarded(log, 'a', next_frame());
    group->start(guarded(log, 'b', next_frame()), main_thread()).cancel();
    frames(1);
    EXPECT_EQ(log, "");
}

TEST_P(Cancelling, ADestroyedSourceOrEventWakesItsWaiters) {
    auto sources = std::make_unique<std::pair<CompletionSource<int>, Event<int>>>();
    const auto first = start(awaiting<int>(sources->first.future()));
    const auto second = start(awaiting<int>(sources->second.next()));
    sources.reset();
    EXPECT_EQ(result_of(first).error().code, ErrorCode::cancelled);
    EXPECT_EQ(result_of(second).error().code, ErrorCode::cancelled);
}

Script<> destroy_after_a_frame(std::optional<ScriptGroup>& victim, std::latch& all_running, int& frames_after) {
    co_await next_frame();
    all_running.arrive_and_wait();
    victim.reset();
    for (;; ++frames_after) co_await next_frame();
}

TEST_P(Cancelling, AScriptMayDestroyItsOwnGroup) {
    std::latch running{1};
    int frames_after = 0;
    const auto script = start(destroy_after_a_frame(group, running, frames_after));
    frames(3);
    EXPECT_EQ(script.result().error().code, ErrorCode::cancelled);
    EXPECT_EQ(frames_after, 0);
}

TEST_P(Cancelling, TwoRunningScriptsMayDestroyEachOthersGroups) {
    if (GetParam() == 1) GTEST_SKIP() << "they must run at the same time";
    std::optional<ScriptGroup> other{*clock};
    std::latch running{2};
    int frames_after = 0;
    other->start(destroy_after_a_frame(group, running, frames_after));
    start(destroy_after_a_frame(other, running, frames_after));
    frames(2);
    EXPECT_TRUE(live_scripts().empty());
    EXPECT_EQ(frames_after, 0);
}

/// Its scripts write to it whenever they run or are destroyed, so a sanitizer sees any that outlives it.
class Owner {
public:
    Owner(ScriptClock& clock, Event<>& event, const Shared<ScriptContext>& lane, unsigned seed) : scripts_{clock} {
        for (unsigned index = 0; index < 3; ++index) scripts_.start(live(clock, event, lane, seed + index, 2));
    }
    Counter cancel() { return scripts_.cancel(); }

private:
    struct Tally {
        ~Tally() { EXPECT_EQ(++alive, 0); }
        std::atomic<int> alive = -1;
    };
    struct Presence {
        explicit Presence(Tally& of) : tally{of} { ++tally.alive; }
        ~Presence() { --tally.alive; }
        Tally& tally;
    };

    Script<> live(ScriptClock& clock, Event<>& event, Shared<ScriptContext> lane, unsigned seed, int depth) {
        const Presence presence{tally_};
        std::minstd_rand random{seed + 1};
        const auto child = [&] { return live(clock, event, lane, static_cast<unsigned>(random()), depth - 1); };
        while (random() % 16 != 0) {
            const Presence running{tally_};
            switch (random() % (depth > 0 ? 12 : 9)) {
                case 0:
                    co_await delay(20ms);
                    break;
                case 1:
                    (void)co_await event;
                    break;
                case 2:
                    co_await move_to(lane);
                    break;
                case 3:
                    co_await move_to(any_worker());
                    break;
                case 4: {
                    Builder chain{Priority::background};
                    chain.add("load", [] {});
                    co_await chain.finish();
                    break;
                }
                case 9:
                    (void)co_await first_of(child(), child(), event);
                    break;
                case 10:
                    (void)co_await all_of(child(), child());
                    break;
                case 11: {
                    ScriptGroup helpers{clock};
                    helpers.start(child());
                    co_await next_frame();
                    co_await next_frame();
                    break;
                }
                default:
                    co_await next_frame();
            }
        }
        if (random() % 2 == 0) co_return fail(ErrorCode::not_found, "gave up");
        co_return {};
    }

    Tally tally_;
    ScriptGroup scripts_;
};

TEST_P(Cancelling, OwnersComeAndGoWhileTheirScriptsRun) {
    Event<> event;
    const auto lane = make_serial_lane();
    std::vector<std::optional<Owner>> owners(64);
    for (unsigned frame = 0; frame < 300; ++frame) {
        Builder chain;
        const Counter scripts = clock->advance(16ms);
        chain.parallel_for("stream", owners.size(), [&, frame](std::size_t index) {
            const auto roll = static_cast<unsigned>(hash_combine(frame, index) >> 40);
            if (roll % 12 == 0) owners[index].emplace(*clock, event, lane, roll);
            if (roll % 64 == 1) event.fire();
            if (roll % 64 == 2 && owners[index]) {
                Builder retire = Builder::children();
                retire.wait_for(owners[index]->cancel());
                retire.add("destroy", [&, index] { owners[index].reset(); });
            }
        });
        chain.wait_for(scripts);
        run(chain);
    }
    EXPECT_FALSE(live_scripts().empty());
    owners.clear();
    EXPECT_TRUE(live_scripts().empty());
    scheduler.reset();  // Runs the turns that are left, while the lane and the event exist.
}

}  // namespace
}  // namespace sprawl::jobs
