#pragma once

#include <sprawl/jobs/script.h>

namespace sprawl::jobs {

/// Game time and frames, for the scripts of any number of groups. It outlives them, and the scheduler outlives it.
class ScriptClock {
public:
    ScriptClock();
    ~ScriptClock();

    /// Starts a frame: adds to the game time, and resumes the scripts that await the next frame or whose delay is over.
    /// Scripts that were started or woken before the call first run to their next `co_await`.
    /// The counter is done when they have suspended again, leaving aside those in background contexts and the user's
    /// own. From any thread, once the last frame's counter is done.
    [[nodiscard]] Counter advance(std::chrono::duration<double> step);
    /// The same with no job, for a clock whose scripts all run in contexts of your own: when it returns, the turns of
    /// those that are due have been posted.
    void advance_here(std::chrono::duration<double> step);
    /// Safe from any thread.
    [[nodiscard]] std::chrono::duration<double> now() const;

private:
    friend class ScriptGroup;
    Unique<detail::ClockState> state_;
};

/// Owns scripts. As the last member of an object, it ends the scripts that use that object before the rest of it goes.
/// Threads: `start` and `cancel` are safe from any thread, and from the group's own scripts.
class ScriptGroup {
public:
    explicit ScriptGroup(ScriptClock& clock);
    /// Cancels every script. If one is running on another thread just then, this blocks until its next `co_await`,
    /// which is flagged as a blocking wait: to avoid that, wait for `cancel()` first. A script may destroy its own
    /// group, and then runs on to its next `co_await`.
    ~ScriptGroup();

    /// Queues the script's first turn.
    template <class T>
    ScriptHandle<T> start(Script<T> script, Shared<ScriptContext> context = any_worker()) {
        const auto& thread = script.start();
        ScriptHandle<T> handle{thread};
        launch(thread, std::move(context));
        return handle;
    }

    /// Cancels every script, as `ScriptHandle::cancel` does. The counter is done when all are destroyed.
    Counter cancel();

private:
    void launch(Shared<detail::MicroThread> thread, Shared<ScriptContext> context);

    Unique<detail::GroupState> state_;
};

struct ScriptReport {
    std::uint64_t id;
    std::uint64_t parent;       ///< Zero for a script that a group started.
    std::source_location site;  ///< Its function, file and line.
    const char* awaits;         ///< Such as "the next frame" or "an event"; empty while it runs.
    double seconds_left;        ///< Of a delay.
};

/// Every live script of the process, each followed by its descendants. Safe from any thread.
[[nodiscard]] Vector<ScriptReport> live_scripts();

}  // namespace sprawl::jobs
