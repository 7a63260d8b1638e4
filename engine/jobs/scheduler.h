#pragma once

#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/threads.h>

#include <chrono>

namespace sprawl::jobs {

namespace detail {
class Workers;
}

/// Runs every job of the process, on workers that steal from each other and sleep when idle. One exists at a time.
/// The thread that makes it is the main thread: it is one of the workers, but only while it is in `run_until`.
///
/// While a frame waits, the main thread leaves background jobs to the other workers. If it is the only one, it takes
/// them when it has nothing else to do. Background work that has waited for 10 ms gets one worker in any case.
class Scheduler {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr unsigned kMostWorkers = 1024;

    /// Zero means one worker for each core that the process may use.
    explicit Scheduler(unsigned workers = 0);
    /// On the main thread. First runs all jobs that can run; complete every deferral that a chain waits for before.
    ~Scheduler();

    /// Aborts if there is none. Safe from any thread.
    [[nodiscard]] static Scheduler& current();
    [[nodiscard]] unsigned worker_count() const;
    /// Below `worker_count`, and zero on the main thread. Only workers may call it.
    [[nodiscard]] static unsigned worker_index();

    /// Works until the counter is done, and takes background jobs too if the counter is of that priority.
    /// For the main thread. A thread that is no worker just sleeps. In a job it works, but is flagged as a blocking
    /// wait.
    void run_until(const Counter& counter);
    /// The same, as if the counter had the priority `waiting`.
    void run_until(const Counter& counter, Priority waiting);
    /// Works, or sleeps, until the deadline: for the time between frames. A job that has started is not cut short.
    void run_until(Clock::time_point deadline, Priority waiting = Priority::normal);

    /// Warns, once for each name, of jobs that call `run_until`, and of frame jobs that take longer than `limit`.
    /// Zero turns both off. The default is 4 ms in builds with assertions, and zero otherwise. Safe from any thread.
    void flag_jobs_longer_than(std::chrono::microseconds limit);

private:
    memory::ThreadRegistration registration_;
    Unique<detail::Workers> workers_;
};

}  // namespace sprawl::jobs
