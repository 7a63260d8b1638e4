#pragma once

#include <sprawl/jobs/priority.h>
#include <sprawl/memory/pools.h>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sprawl::jobs::detail {

struct Chain;
struct Job;
struct Crew;
struct Loop;

struct JobCalls {
    /// The range matters only to a loop.
    void (*run)(Job& job, std::size_t begin, std::size_t end);
    void (*destroy)(Job& job);  ///< Null if there is nothing to destroy.
};

enum class JobKind : std::uint8_t {
    work,
    loop,    ///< Never queued itself: its runners are.
    runner,  ///< Takes batches from its loop.
    wait,    ///< Queued once its counter is done.
};

/// A chain is a list of steps, and each step is a job that may lead others which run beside it.
struct Job {
    const JobCalls* calls;
    const char* name;
    Job* next = nullptr;  ///< The next step, or the next in a queue.
    union {
        Crew* crew = nullptr;  ///< The jobs that are queued when this one starts.
        Loop* loop;            ///< Of a runner.
    };
    Chain* chain = nullptr;
    std::uint32_t step_size = 0;  ///< In the first job of a step, how many the step has.
    JobKind kind = JobKind::work;
    Priority priority = Priority::normal;
    bool on_main_thread = false;
    /// How many words before this job the block starts that is freed with it; or kFreesNothing.
    std::uint8_t words_into_block = 0;
};

constexpr std::uint8_t kFreesNothing = 0xff;
constexpr std::size_t kStepBlockBytes = 512;  ///< The largest slab block.
constexpr std::size_t kJobWordBytes = alignof(Job);

struct Loop : Job {
    std::size_t count = 0;
    std::size_t batch = 0;  ///< Zero leaves the size of each batch to the scheduler.
    std::size_t taken = 0;
};

template <class Base, class Function>
struct JobWith : Base {
    Function function;

    static void run(Job& job, std::size_t begin, std::size_t end) {
        Function& function = static_cast<JobWith&>(job).function;
        if constexpr (std::is_same_v<Base, Loop>) {
            std::as_const(function)(begin, end);
        } else {
            function();
        }
    }
    static void destroy(Job& job) { static_cast<JobWith&>(job).~JobWith(); }
    static constexpr JobCalls kCalls{run, std::is_trivially_destructible_v<Function> ? nullptr : destroy};
};

template <class Base, class Function>
Base* make_job_at(void* place, const char* name, Function&& function) {
    using Made = JobWith<Base, std::decay_t<Function>>;
    return new (place) Made{Base{Job{.calls = &Made::kCalls, .name = name}}, std::forward<Function>(function)};
}

template <class Base, class Function>
Base* make_job(const char* name, Function&& function) {
    using Made = JobWith<Base, std::decay_t<Function>>;
    void* block = memory::pools::jobs.allocate(sizeof(Made), alignof(Made));
    return make_job_at<Base>(block, name, std::forward<Function>(function));
}

/// Packs the single jobs of one chain into shared blocks. They end in order, so the last in a block frees it.
class StepPacker {
public:
    template <class Function>
    Job* make(const char* name, Function&& function) {
        using Made = JobWith<Job, std::decay_t<Function>>;
        if constexpr (sizeof(Made) > kStepBlockBytes / 2 || alignof(Made) > kJobWordBytes) {
            return make_job<Job>(name, std::forward<Function>(function));
        } else {
            if (used_ + sizeof(Made) > kStepBlockBytes) {
                block_ = static_cast<std::byte*>(memory::pools::jobs.allocate(kStepBlockBytes, kJobWordBytes));
                used_ = 0;
            } else {
                last_->words_into_block = kFreesNothing;
            }
            last_ = make_job_at<Job>(block_ + used_, name, std::forward<Function>(function));
            last_->words_into_block = static_cast<std::uint8_t>(used_ / kJobWordBytes);
            used_ += sizeof(Made);
            return last_;
        }
    }

private:
    std::byte* block_ = nullptr;
    std::size_t used_ = kStepBlockBytes;
    Job* last_ = nullptr;
};

}  // namespace sprawl::jobs::detail
