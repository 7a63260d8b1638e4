#pragma once

#include <sprawl/jobs/priority.h>

#include <utility>

namespace sprawl::jobs {

namespace detail {
struct CounterState;
}

/// Says whether some work has finished: a chain of jobs, or a `Deferral`. Copies watch the same work, and dropping
/// them does not stop it. Whoever sees it done also sees all that the work wrote.
/// Threads: any thread may read or copy one; only assignment needs it alone.
class Counter {
public:
    /// Done already.
    Counter() = default;
    /// Takes over one reference.
    explicit Counter(detail::CounterState* state) : state_{state} {}
    Counter(const Counter& other);
    Counter(Counter&& other) noexcept : state_{std::exchange(other.state_, nullptr)} {}
    Counter& operator=(Counter other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~Counter();

    [[nodiscard]] bool is_done() const;
    [[nodiscard]] detail::CounterState* state() const { return state_; }

private:
    detail::CounterState* state_ = nullptr;
};

/// Work that code outside the job system finishes, such as a read or a frame on the GPU.
/// One that is destroyed or assigned over completes, so nobody waits for ever.
/// Threads: `counter` and `complete` are safe from any thread, worker or not.
class Deferral {
public:
    Deferral() : Deferral{Priority::normal} {}
    /// `Scheduler::run_until` reads the priority, to decide whether it may take background jobs while it waits.
    explicit Deferral(Priority priority);
    Deferral(Deferral&&) noexcept = default;
    Deferral& operator=(Deferral&& other) noexcept;
    ~Deferral() { complete(); }

    [[nodiscard]] Counter counter() const { return counter_; }
    /// Releases whatever waits, and runs none of it here. A second call does nothing.
    void complete();

private:
    Counter counter_;
};

}  // namespace sprawl::jobs
