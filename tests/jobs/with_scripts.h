#pragma once

#include "with_workers.h"

#include <sprawl/jobs/script_group.h>

namespace sprawl::jobs {

class WithScripts : public WithWorkers {
protected:
    void TearDown() override {
        group.reset();
        clock.reset();
        WithWorkers::TearDown();
    }

    /// Works until every live script is waiting for something.
    void settle() {
        const auto is_active = [](const ScriptReport& script) {
            return script.awaits == std::string_view{} || script.awaits == std::string_view{"its turn"};
        };
        while (std::ranges::any_of(live_scripts(), is_active)) {
            scheduler->run_until(Scheduler::Clock::now() + std::chrono::microseconds{200});
        }
    }

    template <class T>
    ScriptHandle<T> start(Script<T> script, Shared<ScriptContext> context = any_worker()) {
        ScriptHandle<T> handle = group->start(std::move(script), std::move(context));
        settle();
        return handle;
    }

    void frames(int count) {
        while (count-- > 0) scheduler->run_until(clock->advance(std::chrono::duration<double>{1.0 / 60}));
    }

    template <class T>
    Result<T> result_of(const Future<T>& future) {
        scheduler->run_until(future.ready());
        return future.result();
    }

    std::optional<ScriptClock> clock{std::in_place};
    std::optional<ScriptGroup> group{*clock};
};

/// Gives what `co_await awaitable` gives.
template <class T, class Awaitable>
Script<T> awaiting(Awaitable awaitable) {
    co_return co_await std::move(awaitable);
}

}  // namespace sprawl::jobs
