#pragma once

#include <sprawl/jobs/detail/counter_state.h>
#include <sprawl/jobs/detail/queues.h>
#include <sprawl/jobs/scheduler.h>

#include <condition_variable>
#include <thread>

namespace sprawl::jobs::detail {

using Clock = Scheduler::Clock;

/// Ready jobs wait in one lane for each priority, and one for the main thread. Lower lanes go first.
inline constexpr unsigned kMainLane = 0;
inline constexpr unsigned kBackgroundLane = 1 + std::to_underlying(Priority::background);
inline constexpr unsigned kLaneCount = kBackgroundLane + 1;

/// A bit for each lane.
using Lanes = unsigned;
inline constexpr Lanes kMainBit = 1u << kMainLane;
inline constexpr Lanes kBackgroundBit = 1u << kBackgroundLane;
inline constexpr Lanes kFrameBits = kBackgroundBit - 1 - kMainBit;

inline bool has_deque(unsigned lane) { return (kFrameBits >> lane & 1) != 0; }

inline unsigned lane_of(const Job& job) {
    return job.on_main_thread ? kMainLane : 1 + std::to_underlying(job.priority);
}

struct RunningJob {
    const char* name;
    Chain* chain;
    bool has_children = false;
};

struct Worker {
    std::array<StealingDeque, std::popcount(kFrameBits)> deques;
    unsigned index = 0;
    RunningJob* running = nullptr;
    std::jthread thread;

    // Guarded by the sleep lock.
    alignas(kCacheLine) std::condition_variable alarm;
    Lanes sleeps_on = 0;  ///< Zero while awake.
};

/// One stretch of work by one worker, and what ends it.
struct Shift {
    Worker& worker;
    Lanes lanes;
    const std::atomic<bool>& over;
    Clock::time_point deadline = Clock::time_point::max();
    /// Takes background jobs however many other workers do, as what it waits for may need them.
    bool ignores_background_limit = false;

    [[nodiscard]] bool is_over() const {
        return over.load(std::memory_order_acquire) ||
               (deadline != Clock::time_point::max() && Clock::now() >= deadline);
    }
};

/// The inside of the scheduler.
class Workers {
public:
    explicit Workers(unsigned count);
    ~Workers();

    /// Stops the other workers, and runs what is left on this one.
    void finish();
    [[nodiscard]] unsigned count() const { return static_cast<unsigned>(workers_.size()); }
    /// Makes a job visible to the workers. `announce` must follow. `worker` is the calling thread's, or null.
    void push(Job* job, unsigned lane, Worker* worker, QueueEnd end) {
        if (!worker || !has_deque(lane) || !worker->deques[lane - 1].push(job)) shared_[lane].push(job, end);
    }
    void announce(unsigned lane, unsigned jobs);
    void run_until(const Counter& counter, Clock::time_point deadline, Priority waiting);
    void flag_jobs_longer_than(Clock::duration limit) { long_job_limit_ = limit; }
    void flag_blocking_wait(std::string_view fault);

private:
    friend class JobRunner;

    void work(const Shift& shift);
    Job* find_job(const Shift& shift, Lanes lanes);
    Job* take(Worker& worker, unsigned lane);
    Job* scan(Worker& worker, unsigned lane);
    Job* take_background(unsigned limit);
    Job* take_starving_background(const Shift& shift);
    void end_background();
    [[nodiscard]] unsigned background_limit(const Shift& shift) const;
    [[nodiscard]] bool has_work_for(const Shift& shift) const;
    void idle(const Shift& shift);
    void wake(Lanes lanes, unsigned most);
    void wake_locked(Worker& worker);
    void flag_once(const char* name, std::string_view fault);

    std::span<Worker> workers_;
    std::array<SharedQueue, kLaneCount> shared_;

    /// Lanes that may hold jobs. A lane that does hold one is marked here, or is about to be.
    alignas(kCacheLine) std::atomic<Lanes> ready_{0};
    std::atomic<unsigned> sleepers_{0};
    std::atomic<Clock::duration> long_job_limit_;
    std::atomic<bool> stopping_{false};

    alignas(kCacheLine) std::atomic<unsigned> in_background_{0};
    std::atomic<Clock::time_point> background_served_at_{};
    std::atomic<Clock::time_point> frame_waited_at_{};

    alignas(kCacheLine) std::mutex sleep_mutex_;
    std::mutex flagged_mutex_;
    HashSet<std::uint64_t> flagged_{memory::pools::jobs};
};

/// Null on a thread that is no worker.
extern constinit thread_local Worker* this_worker;

inline RunningJob* running_job() { return this_worker ? this_worker->running : nullptr; }

/// Queues a ready job on the process's scheduler, from any thread.
void submit(Job* job);
unsigned worker_count();
/// Warns, if jobs are being flagged, that the calling job blocks. Does nothing outside a job.
void flag_blocking_wait(std::string_view fault);

}  // namespace sprawl::jobs::detail
