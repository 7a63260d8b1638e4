#include <sprawl/jobs/builder.h>
#include <sprawl/physics/detail/job_bridge.h>

#include <chrono>
#include <thread>

namespace sprawl::physics::detail {
namespace {

using Clock = std::chrono::steady_clock;

/// Jolt's wide tasks have short serial ones between them. A helper that sits those out need not be woken again.
constexpr std::chrono::microseconds kHelperPatience{60};

/// Spins, and now and then makes way for the thread that it is waiting for, in case they share a core.
class Pause {
public:
    void operator()() { ++count_ % 256 == 0 ? std::this_thread::yield() : __builtin_ia32_pause(); }

private:
    unsigned count_ = 0;
};

class SpinLock {
public:
    explicit SpinLock(std::atomic_flag& flag) : flag_{flag} {
        for (Pause pause; flag_.test_and_set(std::memory_order_acquire);) pause();
    }
    ~SpinLock() { flag_.clear(std::memory_order_release); }

private:
    std::atomic_flag& flag_;
};

}  // namespace

void JobBridge::begin(unsigned concurrency) {
    forget_tasks();
    concurrency_ = concurrency;
}

void JobBridge::forget_tasks() {
    for (Task* task = last_made_.exchange(nullptr); task != nullptr;) {
        std::destroy_at(std::exchange(task, task->made_before));
    }
    task_memory_.next_frame();
}

JPH::JobHandle JobBridge::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                                    JPH::uint32 dependencies) {
    Task* const task = ::new (task_memory_.allocate(sizeof(Task))) Task{name, colour, this, function, dependencies};
    task->made_before = last_made_.exchange(task, std::memory_order_acq_rel);
    ++unfinished_;
    JobHandle handle{task};
    if (dependencies == 0) QueueJob(task);
    return handle;
}

void JobBridge::QueueJobs(Job** jobs, JPH::uint count) {
    unsigned wanted = 0;
    {
        const SpinLock lock{lock_};
        // The thread that queues a lone task is about to be free for it.
        const unsigned spare = first_ready_.load(std::memory_order_relaxed) != nullptr ? count : count - 1;
        for (Job* const job : std::span{jobs, count}) {
            auto* const task = static_cast<Task*>(job);
            if (first_ready_.load(std::memory_order_relaxed) == nullptr) {
                first_ready_.store(task, std::memory_order_relaxed);
            } else {
                last_ready_->next_ready = task;
            }
            last_ready_ = task;
        }
        wanted = std::min(spare, concurrency_ - 1 - helpers_);
        helpers_ += wanted;
    }
    if (wanted == 0) return;
    jobs::Builder helpers = jobs::Builder::children();
    for (; wanted > 0; --wanted) helpers.add_parallel("physics.jolt", [this] { help(); });
}

bool JobBridge::run_one() {
    if (first_ready_.load(std::memory_order_relaxed) == nullptr) return false;
    Task* task = nullptr;
    {
        const SpinLock lock{lock_};
        task = first_ready_.load(std::memory_order_relaxed);
        if (task == nullptr) return false;
        first_ready_.store(task->next_ready, std::memory_order_relaxed);
    }
    task->Execute();
    --unfinished_;
    return true;
}

void JobBridge::help() {
    const StepMemory memory;
    Pause pause;
    for (auto deadline = Clock::now() + kHelperPatience; unfinished_ != 0 && Clock::now() < deadline; pause()) {
        while (run_one()) deadline = Clock::now() + kHelperPatience;
    }
    const SpinLock lock{lock_};
    --helpers_;
}

void JobBridge::WaitForJobs(Barrier*) {
    for (Pause pause; unfinished_ != 0;) {
        if (!run_one()) pause();
    }
}

}  // namespace sprawl::physics::detail
