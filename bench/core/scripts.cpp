#include "benchmarks.h"

#include <sprawl/jobs/scheduler.h>
#include <sprawl/jobs/script_group.h>

#include <numeric>

namespace sprawl::bench {
namespace {

constexpr std::size_t kScripts = 100'000;
constexpr std::size_t kFrames = 20;

jobs::Script<> count_frames(std::uint64_t& count) {
    while (true) {
        co_await jobs::next_frame();
        ++count;
    }
}

struct Callback {
    void (*volatile function)(std::uint64_t&);  // Volatile, lest the compiler call it directly.
    std::uint64_t* count;
};

}  // namespace

void compare_scripts(Comparisons& comparisons) {
    using namespace std::chrono_literals;
    jobs::Scheduler scheduler{1};  // The calls have one thread, so the scripts get no more.
    jobs::ScriptClock clock;
    std::vector<std::uint64_t> resumes(kScripts), calls(kScripts);
    jobs::ScriptGroup group{clock};
    std::vector<Callback> callbacks;
    for (std::size_t index = 0; index < kScripts; ++index) {
        group.start(count_frames(resumes[index]));
        callbacks.push_back({[](std::uint64_t& count) { ++count; }, &calls[index]});
    }
    const auto awaits_frame = [](const jobs::ScriptReport& script) {
        return script.awaits == std::string_view{"the next frame"};
    };
    while (!std::ranges::all_of(jobs::live_scripts(), awaits_frame))
        scheduler.run_until(jobs::Scheduler::Clock::now() + 50ms);

    const auto ours = [&] {
        for (std::size_t frame = 0; frame < kFrames; ++frame) scheduler.run_until(clock.advance(16ms));
        return std::reduce(resumes.begin(), resumes.end());
    };
    const auto peer = [&] {
        for (std::size_t frame = 0; frame < kFrames; ++frame) {
            for (const Callback& callback : callbacks) callback.function(*callback.count);
        }
        return std::reduce(calls.begin(), calls.end());
    };
    comparisons.compare("script_resume", kScripts * kFrames, ours, {{"indirect calls", peer}});
}

}  // namespace sprawl::bench
