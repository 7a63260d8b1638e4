#pragma once

#include <sprawl/gpu/detail/pooled_list.h>
#include <sprawl/gpu/detail/queue.h>

namespace sprawl::gpu::detail {

/// Joins a frame's lists into as few submissions as let each wait for exactly the list that it names.
class Batches {
public:
    explicit Batches(Queue& queue) : queue_{queue} {}

    /// `index` names the list to later calls. `after` is one that was added to another queue.
    void add(std::uint32_t index, PooledList& list, std::optional<std::uint32_t> after);
    /// What is next added for `role` waits for that submission to `other`.
    void wait_for(QueueRole role, QueueRole other, std::uint64_t serial);
    void send_all();
    /// Sends everything, with `closing` last and after all other queues.
    [[nodiscard]] Receipt close(PooledList& closing, const Submission& presentation);

    /// Of the newest submission.
    [[nodiscard]] const jobs::Counter& finished() const { return finished_; }

private:
    struct Batch {
        Serials after{};
        StaticVector<std::uint32_t, kMaxLists> lists;
        std::uint64_t last_serial = 0;
    };
    struct Entry {
        QueueRole role = QueueRole::main;
        VkCommandBuffer commands = VK_NULL_HANDLE;
        std::uint64_t serial = 0;  ///< 0 until it is sent.
    };

    [[nodiscard]] Batch& batch_of(QueueRole role) { return batches_[std::to_underlying(role)]; }
    /// Moves the first `count` waiting lists to the front of a submission.
    [[nodiscard]] Receipt send(QueueRole role, std::size_t count, Submission submission = {});
    void send_waiting(QueueRole role);

    Queue& queue_;
    std::array<Batch, kQueueRoles> batches_;
    std::array<Entry, kMaxLists> entries_;
    jobs::Counter finished_;
};

}  // namespace sprawl::gpu::detail
