#pragma once

#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>

namespace sprawl::jobs {

namespace detail {
struct MicroThread;
}

/// The right to run a script up to its next `co_await`. One that is dropped without being run cancels the script.
/// Threads: one at a time.
class ScriptTurn {
public:
    ScriptTurn(Shared<detail::MicroThread> thread, Shared<Deferral> frame);
    ScriptTurn(ScriptTurn&&) noexcept = default;
    ScriptTurn& operator=(ScriptTurn other) noexcept;
    ~ScriptTurn();

    /// On any thread. Does nothing if the script has been cancelled meanwhile, or a second time.
    void run();
    /// The script's function.
    [[nodiscard]] const char* name() const { return name_; }

private:
    Shared<detail::MicroThread> thread_;
    Shared<Deferral> frame_;  ///< Keeps the frame that woke the script from ending.
    const char* name_;
};

/// Decides where and when scripts run. Each script keeps its context alive.
class ScriptContext {
public:
    virtual ~ScriptContext() = default;

    /// Queues the turn, to be run later: never inside this call. It is called from any thread, and from several at
    /// once.
    virtual void post(ScriptTurn turn) = 0;
    /// Whether `ScriptClock::advance` waits for the turns that it posts here.
    [[nodiscard]] virtual bool is_part_of_frame() const { return false; }
};

/// Scripts run as jobs, side by side. This is where they start unless told otherwise.
[[nodiscard]] Shared<ScriptContext> any_worker(Priority priority = Priority::normal);
/// Scripts run on the main thread, while it is in `Scheduler::run_until`.
[[nodiscard]] Shared<ScriptContext> main_thread();
/// A new lane whose scripts run on any worker, but one at a time and in order, so they share data with no lock.
[[nodiscard]] Shared<ScriptContext> make_serial_lane(Priority priority = Priority::normal);

}  // namespace sprawl::jobs
