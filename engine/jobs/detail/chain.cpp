#include <sprawl/jobs/detail/chain.h>
#include <sprawl/jobs/detail/workers.h>

namespace sprawl::jobs::detail {
namespace {

struct Wait : Job, Waiter {
    Counter counter;
};

constexpr JobCalls kWaitCalls{nullptr, [](Job& job) { static_cast<Wait&>(job).~Wait(); }};
constexpr JobCalls kRunnerCalls{nullptr, nullptr};

template <class T>
void* allocate_job() {
    return memory::pools::jobs.allocate(sizeof(T), alignof(T));
}

}  // namespace

Job* make_wait(Counter counter) {
    auto* wait = new (allocate_job<Wait>())
        Wait{{.calls = &kWaitCalls, .name = "wait", .kind = JobKind::wait}, {}, std::move(counter)};
    wait->wake = [](Waiter& waiter) { submit(static_cast<Wait*>(&waiter)); };
    return wait;
}

void end_wait(Job* wait) {
    const CounterState* awaited = static_cast<Wait*>(wait)->counter.state();
    if (awaited && awaited->link != 0 && wait->chain->link != 0) trace::merge(awaited->link, wait->chain->link);
    destroy_job(wait);
}

void Chain::start() {
    if (link != 0) trace::lead_to(link);
    if (parent) parent->unfinished.fetch_add(1, std::memory_order_relaxed);
    if (Job* first = resume()) submit(first);
}

void Chain::hold(Job* job) { job->next = held.exchange(job, std::memory_order_relaxed); }

Job* Chain::finish_jobs(std::size_t count) {
    return unfinished.fetch_sub(count, std::memory_order_acq_rel) == count ? finish_step() : nullptr;
}

Job* Chain::finish_step() {
    if (link != 0) ++link;
    return resume();
}

Job* Chain::resume() {
    // A loop, not recursion: the end of one chain may end a step of its parent, and so on up.
    for (Chain* chain = this;;) {
        while (Job* job = chain->held.load(std::memory_order_relaxed)) {
            chain->held.store(job->next, std::memory_order_relaxed);
            destroy_job(job);
        }
        if (Job* step = chain->next_step) {
            chain->next_step = step->next;
            // Later steps tend to follow in memory, and another core may have built them.
            __builtin_prefetch(step->next, 1);
            __builtin_prefetch(reinterpret_cast<const std::byte*>(step) + 2 * kStepBlockBytes, 1);
            chain->unfinished.store(step->step_size, std::memory_order_relaxed);
            if (step->kind == JobKind::work) return step;
            if (step->kind == JobKind::loop) return chain->start_loop(static_cast<Loop&>(*step));
            Wait& wait = static_cast<Wait&>(*step);
            if (!wait.counter.is_done() && wait.counter.state()->add_waiter(wait)) return nullptr;
            end_wait(step);
            continue;
        }
        Chain* const above = chain->parent;
        if (above && above->link != 0 && chain->link != 0) trace::merge(chain->link, above->link + 1);
        chain->complete();
        chain->release();
        if (!above || above->unfinished.fetch_sub(1, std::memory_order_acq_rel) != 1) return nullptr;
        chain = above;
        if (chain->link != 0) ++chain->link;
    }
}

Job* Chain::start_loop(Loop& loop) {
    const std::size_t batches = (loop.count - 1) / std::max(loop.batch, 1uz) + 1;
    const std::size_t runners = std::min<std::size_t>(batches, worker_count());
    unfinished.store(runners, std::memory_order_relaxed);
    hold(&loop);
    for (std::size_t made = 1;; ++made) {
        Job* runner = new (allocate_job<Job>()) Job{.calls = &kRunnerCalls,
                                                    .name = loop.name,
                                                    .loop = &loop,
                                                    .chain = this,
                                                    .kind = JobKind::runner,
                                                    .priority = priority};
        if (made == runners) return runner;
        submit(runner);
    }
}

}  // namespace sprawl::jobs::detail
