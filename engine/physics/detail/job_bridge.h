#pragma once

#include <sprawl/memory/frame_allocator.h>
#include <sprawl/memory/pools.h>
#include <sprawl/physics/detail/jolt.h>

#include <mutex>

namespace sprawl::physics::detail {

/// Runs Jolt's tasks on our jobs. The job that calls Jolt's update runs them too, and can run all by itself; while more
/// are ready than it can take, it starts children that help. So an update never waits for a worker to come free.
class JobBridge final : public JPH::JobSystem {
public:
    JobBridge() = default;
    ~JobBridge() override { forget_tasks(); }

    /// Before each update, once the last one's children have ended.
    void begin(unsigned concurrency);

    [[nodiscard]] int GetMaxConcurrency() const override { return int(concurrency_); }
    JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier*) override {}
    void WaitForJobs(Barrier*) override;

private:
    struct Task : Job {
        using Job::Job;
        Task* next_ready = nullptr;
        Task* made_before = nullptr;
    };

    /// An update waits for every task that it makes, so one count of those serves for its barrier.
    struct WholeUpdate final : Barrier {
        void AddJob(const JobHandle&) override {}
        void AddJobs(const JobHandle*, JPH::uint) override {}
        void OnJobFinished(Job*) override {}
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    /// All go together, at the next begin().
    void FreeJob(Job*) override {}

    bool run_one();
    void help();
    void forget_tasks();

    memory::FrameAllocator task_memory_{memory::pools::physics, 64_KiB, 1};
    WholeUpdate barrier_;
    unsigned concurrency_ = 1;
    std::atomic<Task*> last_made_{nullptr};
    std::atomic<unsigned> unfinished_{0};

    alignas(64) std::atomic<Task*> first_ready_{nullptr};  ///< Written under the lock, as is all below.
    std::atomic_flag lock_;
    Task* last_ready_ = nullptr;
    unsigned helpers_ = 0;
};

}  // namespace sprawl::physics::detail
