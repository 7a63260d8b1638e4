#pragma once

#include <sprawl/jobs/counter.h>
#include <sprawl/jobs/detail/list.h>
#include <sprawl/trace/profiler.h>

#include <atomic>
#include <mutex>

namespace sprawl::jobs::detail {

struct Waiter : ListHook<Waiter> {
    /// Called under the counter's lock, so it only queues work or wakes a thread.
    void (*wake)(Waiter& waiter) = nullptr;
};

/// Starts a block of the jobs pool, which the last `release` frees.
struct CounterState {
    explicit CounterState(Priority of_work) : priority{of_work} {}

    /// False, having added nothing, if the counter is done.
    bool add_waiter(Waiter& waiter);
    /// Afterwards the waiter's `wake` is not running, and will not be called.
    void remove_waiter(Waiter& waiter);
    /// The caller holds a reference.
    void complete();
    void release();

    std::atomic<std::uint32_t> references{1};
    std::atomic<bool> done{false};
    Priority priority;
    trace::Link link = trace::is_recording() ? trace::new_link() : 0;  ///< What the work so far leads to.
    std::mutex mutex;
    List<Waiter> waiters;
};

}  // namespace sprawl::jobs::detail
