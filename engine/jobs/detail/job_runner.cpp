#include <sprawl/jobs/detail/job_runner.h>

#include <ranges>

namespace sprawl::jobs::detail {
namespace {

/// A free-sized batch is at most this share of a worker's part of the loop, so that a slow stretch is shared out.
constexpr std::size_t kBatchesPerWorker = 32;
/// Near the end it is this share of a worker's part of what is left, so that all finish together.
constexpr std::size_t kTailBatchesPerWorker = 4;

struct Batch {
    std::size_t begin;
    std::size_t end;
};

Batch take_batch(Loop& loop, std::size_t workers) {
    const std::atomic_ref taken{loop.taken};
    Batch batch{taken.load(std::memory_order_relaxed), 0};
    do {
        const std::size_t left = loop.count - batch.begin;
        const std::size_t share = std::min(loop.count / kBatchesPerWorker, left / kTailBatchesPerWorker) / workers;
        batch.end = batch.begin + std::min(loop.batch > 0 ? loop.batch : std::max(share, 1uz), left);
    } while (!taken.compare_exchange_weak(batch.begin, batch.end, std::memory_order_relaxed));
    return batch;
}

}  // namespace

void JobRunner::queue(Job* job, QueueEnd end) {
    const unsigned lane = lane_of(*job);
    workers_.push(job, lane, &shift_.worker, end);
    workers_.announce(lane, 1);
}

void JobRunner::queue_successor() {
    if (successor_) queue(std::exchange(successor_, nullptr), QueueEnd::front);
}

void JobRunner::continue_with(Job* job, QueueEnd end) {
    if (!job) return;
    if (successor_ || ((1u << lane_of(*job)) & kFrameBits) == 0) return queue(job, end);
    successor_ = job;
}

bool JobRunner::count_off() {
    if (finished_ == 0) return false;
    continue_with(finished_in_->finish_jobs(std::exchange(finished_, 0)));
    return true;
}

void JobRunner::run(Job* job) {
    // Holding back is harmless only while this job is of the same step, which cannot end before it anyway.
    if (job->chain != finished_in_) count_off();
    queue_successor();
    finished_in_ = job->chain;

    if (job->priority != Priority::background) return dispatch(job);

    const bool holds_background_place = lane_of(*job) == kBackgroundLane;
    const memory::BackgroundScope background;
    dispatch(job);
    count_off();
    if (holds_background_place) workers_.end_background();
}

void JobRunner::dispatch(Job* job) {
    if (job->kind == JobKind::work) {
        run_work(job);
    } else if (job->kind == JobKind::runner) {
        run_batch(job);
    } else {
        Chain* chain = job->chain;
        end_wait(job);
        continue_with(chain->resume());
    }
}

void JobRunner::queue_crew(const Job& leader) {
    const unsigned lane = lane_of(leader);
    const std::span jobs{leader.crew->jobs.data(), leader.crew->size};
    for (Job* job : jobs) __builtin_prefetch(job, 1);
    // Backwards, so that this worker takes them in the order they were added, and a thief starts at the far end.
    for (Job* job : jobs | std::views::reverse) workers_.push(job, lane, &shift_.worker, QueueEnd::front);
    workers_.announce(lane, static_cast<unsigned>(jobs.size()));
    memory::pools::jobs.free(leader.crew);
}

void JobRunner::run_work(Job* job) {
    if (job->crew) queue_crew(*job);
    Chain* chain = job->chain;
    const bool is_whole_step = job->step_size == 1;
    if (call(*job, 0, 0)) {
        chain->hold(job);
    } else {
        destroy_job(job);
        if (is_whole_step) return continue_with(chain->finish_step());
    }
    ++finished_;
}

void JobRunner::run_batch(Job* runner) {
    Loop& loop = *runner->loop;
    const auto [begin, end] = take_batch(loop, workers_.count());
    if (begin < end) call(loop, begin, end);
    if (end < loop.count) return continue_with(runner, QueueEnd::back);
    destroy_job(runner);
    ++finished_;
}

bool JobRunner::call(Job& job, std::size_t begin, std::size_t end) {
    RunningJob running{job.name, job.chain};
    RunningJob* const outer = std::exchange(shift_.worker.running, &running);
    if (trace::is_recording() || workers_.long_job_limit_.load(std::memory_order_relaxed).count() != 0) [[unlikely]] {
        call_watched(job, begin, end);
    } else {
        job.calls->run(job, begin, end);
    }
    shift_.worker.running = outer;
    return running.has_children;
}

[[gnu::noinline]] void JobRunner::call_watched(Job& job, std::size_t begin, std::size_t end) {
    const char* name = job.name;
    const trace::Link link = job.chain->link;
    const Clock::duration limit =
        job.priority == Priority::background ? Clock::duration{} : workers_.long_job_limit_.load();
    const trace::Zone zone{name};
    if (link != 0) trace::follow(link);
    const Clock::time_point start = Clock::now();
    job.calls->run(job, begin, end);
    if (const Clock::duration taken = Clock::now() - start; limit.count() != 0 && taken > limit) {
        const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(taken).count();
        workers_.flag_once(name, Text<96>{"took ", microseconds, " us; split it, or make it a background job"});
    }
    if (link != 0) trace::lead_to(link + 1);
}

}  // namespace sprawl::jobs::detail
