#pragma once

#include <sprawl/jobs/detail/chain.h>
#include <sprawl/jobs/detail/workers.h>

namespace sprawl::jobs::detail {

/// Runs jobs for one shift. It saves two trips through shared memory: a job that follows from the last one is run
/// without being queued, and finished jobs of one step are counted off together.
class JobRunner {
public:
    JobRunner(Workers& workers, const Shift& shift) : workers_{workers}, shift_{shift} {}
    JobRunner(const JobRunner&) = delete;
    ~JobRunner() {
        count_off();
        queue_successor();
    }

    void run(Job* job);

    /// The job that the last one made ready, unless a more urgent one is waiting.
    Job* take_successor() {
        if (!successor_) return nullptr;
        const Lanes more_urgent = (1u << lane_of(*successor_)) - 1;
        if ((workers_.ready_.load(std::memory_order_relaxed) & shift_.lanes & more_urgent) != 0) queue_successor();
        return std::exchange(successor_, nullptr);
    }

    /// Tells a chain of the jobs finished here. False if there were none.
    bool count_off();

private:
    void dispatch(Job* job);
    void queue_crew(const Job& leader);
    void run_work(Job* job);
    void run_batch(Job* runner);
    /// True if the job built children.
    bool call(Job& job, std::size_t begin, std::size_t end);
    void call_watched(Job& job, std::size_t begin, std::size_t end);
    void continue_with(Job* job, QueueEnd end = QueueEnd::front);
    void queue(Job* job, QueueEnd end);
    void queue_successor();

    Workers& workers_;
    const Shift& shift_;
    memory::BackgroundScope frame_work_{false};
    Job* successor_ = nullptr;
    Chain* finished_in_ = nullptr;
    std::size_t finished_ = 0;
};

}  // namespace sprawl::jobs::detail
