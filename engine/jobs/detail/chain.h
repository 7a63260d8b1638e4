#pragma once

#include <sprawl/jobs/detail/counter_state.h>
#include <sprawl/jobs/detail/job.h>

namespace sprawl::jobs::detail {

/// Part of a wide step. Its last job may lead the next crew, so one theft takes all the rest and queues stay short.
struct Crew {
    static constexpr std::size_t kCapacity = 63;  ///< Fills the largest slab block.

    std::size_t size = 0;
    std::array<Job*, kCapacity> jobs;
};

/// Runs its steps one after another. Whoever finishes the last job of a step starts the next.
/// Adds nothing that needs destroying, as it is released as a `CounterState`.
struct Chain : CounterState {
    using CounterState::CounterState;

    /// Starts the first step. The chain holds a reference to itself until it is done.
    void start();
    /// Counts off jobs of the present step. Returns a job that has become ready, for the caller to run or queue.
    [[nodiscard]] Job* finish_jobs(std::size_t count);
    /// The same, for a caller who knows that nothing of the step is left.
    [[nodiscard]] Job* finish_step();
    /// The same, after a wait.
    [[nodiscard]] Job* resume();
    /// Keeps a job's captures alive until the present step ends.
    void hold(Job* job);

    Job* next_step = nullptr;
    Chain* parent = nullptr;                 ///< Counts this chain as one job of its present step.
    std::atomic<std::size_t> unfinished{0};  ///< Jobs and child chains of the present step.
    std::atomic<Job*> held{nullptr};

private:
    Job* start_loop(Loop& loop);
};

Job* make_wait(Counter counter);
/// Frees a wait whose counter is done.
void end_wait(Job* wait);

inline void destroy_job(Job* job) {
    const std::uint8_t words_into_block = job->words_into_block;
    if (job->calls->destroy) job->calls->destroy(*job);
    if (words_into_block == kFreesNothing) return;
    memory::pools::jobs.free(reinterpret_cast<std::byte*>(job) - words_into_block * kJobWordBytes);
}

}  // namespace sprawl::jobs::detail
