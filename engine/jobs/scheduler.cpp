#include <sprawl/core/assert.h>
#include <sprawl/jobs/detail/workers.h>

#include <sched.h>

namespace sprawl::jobs {

using namespace detail;

namespace {

/// Held by a thread that is no worker while it queues a job, lest that job end the scheduler under it.
constinit std::mutex outsider_mutex;
constinit std::atomic<Scheduler*> current_scheduler{nullptr};
constinit std::atomic<Workers*> current_workers{nullptr};

template <class T>
T& existing(const std::atomic<T*>& current) {
    T* value = current.load(std::memory_order_acquire);
    SPRAWL_CHECK(value, "jobs need a jobs::Scheduler, and none exists");
    return *value;
}

/// Not hardware_concurrency(), which also counts the cores that taskset, Slurm or a container have taken away.
unsigned usable_cores() {
    std::array<cpu_set_t, 8> cores{};
    sched_getaffinity(0, sizeof cores, cores.data());
    return unsigned(CPU_COUNT_S(sizeof cores, cores.data()));
}

}  // namespace

void detail::submit(Job* job) {
    std::unique_lock lock{outsider_mutex, std::defer_lock};
    if (!this_worker) lock.lock();
    Workers& workers = existing(current_workers);
    const unsigned lane = lane_of(*job);
    workers.push(job, lane, this_worker, QueueEnd::back);
    workers.announce(lane, 1);
}

unsigned detail::worker_count() { return existing(current_workers).count(); }

void detail::flag_blocking_wait(std::string_view fault) {
    if (this_worker) existing(current_workers).flag_blocking_wait(fault);
}

Scheduler::Scheduler(unsigned workers) {
    SPRAWL_CHECK(!current_scheduler.exchange(this), "only one jobs::Scheduler may exist at a time");
    if (workers == 0) workers = usable_cores();
    workers_ = make_unique_in<Workers>(memory::pools::jobs, std::clamp(workers, 1u, kMostWorkers));
    current_workers = workers_.get();
}

Scheduler::~Scheduler() {
    workers_->finish();
    const std::scoped_lock lock{outsider_mutex};
    current_workers = nullptr;
    current_scheduler = nullptr;
}

Scheduler& Scheduler::current() { return existing(current_scheduler); }

unsigned Scheduler::worker_count() const { return workers_->count(); }

unsigned Scheduler::worker_index() {
    SPRAWL_CHECK(this_worker, "this thread is not a worker");
    return this_worker->index;
}

void Scheduler::run_until(const Counter& counter) {
    if (counter.state()) run_until(counter, counter.state()->priority);
}

void Scheduler::run_until(const Counter& counter, Priority waiting) {
    if (counter.state()) workers_->run_until(counter, Clock::time_point::max(), waiting);
}

void Scheduler::run_until(Clock::time_point deadline, Priority waiting) { workers_->run_until({}, deadline, waiting); }

void Scheduler::flag_jobs_longer_than(std::chrono::microseconds limit) { workers_->flag_jobs_longer_than(limit); }

}  // namespace sprawl::jobs
