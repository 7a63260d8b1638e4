#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/detail/adapter.h>
#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/math/vector.h>

#include <vulkan/vulkan_core.h>

#include <array>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>

namespace sprawl::gpu::detail {

class Swapchain;

/// For each role, the serial number of a submission to it, or 0.
using Serials = std::array<std::uint64_t, kQueueRoles>;

struct Submission {
    QueueRole role = QueueRole::main;
    Serials after{};  ///< Earlier submissions to other roles, which the GPU finishes first.
    StaticVector<VkCommandBuffer, kMaxLists + 1> lists{};
    Swapchain* swapchain = nullptr;  ///< If set, shows `picture` after the commands.
    VkImage picture = VK_NULL_HANDLE;
    uint2 picture_size{};
};

struct Receipt {
    std::uint64_t serial;
    /// Done when the GPU has finished this work and all that was submitted before, or has failed.
    jobs::Counter finished;
};

/// The way to the device's queues, each role with a timeline semaphore. Drivers block in submit, acquire and present,
/// so one thread does those, and a second waits for the GPU and completes the counters.
/// Work is sent in the order of the calls, so no wait comes before its signal, even where roles share a queue.
/// Threads: any job.
class Queue {
public:
    Queue(VkDevice device, const Adapter& adapter);
    ~Queue();
    [[nodiscard]] Result<> open();

    [[nodiscard]] Receipt submit(const Submission& submission);
    [[nodiscard]] jobs::Counter last_submitted();
    void wait_until_idle();
    [[nodiscard]] Result<> status();

private:
    struct Entry {
        Submission submission;
        jobs::Deferral finished;
    };
    static constexpr std::size_t kMaxInFlight = 4 * kMaxLists;

    void run_submitter();
    void run_waiter();
    [[nodiscard]] Result<> send(const Submission& submission, std::uint64_t serial);
    /// Sleeps until `ahead` passes `own`. False when the queue closes instead.
    [[nodiscard]] bool wait_for_work(const std::uint64_t& own, const std::uint64_t& ahead);
    void advance(std::uint64_t& count, const Result<>& result);

    VkDevice device_;
    std::array<VkQueue, kQueueRoles> queues_{};
    std::array<VkSemaphore, kQueueRoles> timelines_{};

    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::optional<Entry>, kMaxInFlight> ring_;
    std::uint64_t queued_ = 0;  ///< finished_ <= sent_ <= queued_
    std::uint64_t sent_ = 0;
    std::uint64_t finished_ = 0;
    jobs::Counter last_;
    Result<> status_;
    bool is_closing_ = false;

    std::optional<jobs::BlockingThread> submitter_;
    std::optional<jobs::BlockingThread> waiter_;
};

}  // namespace sprawl::gpu::detail
