#include <sprawl/core/assert.h>
#include <sprawl/gpu/detail/queue.h>
#include <sprawl/gpu/detail/swapchain.h>
#include <sprawl/gpu/detail/vulkan_result.h>

namespace sprawl::gpu::detail {

Queue::Queue(VkDevice device, const Adapter& adapter) : device_{device} {
    for (std::size_t role = 0; role < kQueueRoles; ++role)
        vkGetDeviceQueue(device, adapter.family_by_role[role], 0, &queues_[role]);
}

Result<> Queue::open() {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    for (VkSemaphore& timeline : timelines_) {
        SPRAWL_TRY(checked(vkCreateSemaphore(device_, &info, nullptr, &timeline), "make a semaphore"));
    }
    submitter_.emplace("gpu submit", [this] { run_submitter(); });
    waiter_.emplace("gpu wait", [this] { run_waiter(); });
    return {};
}

Queue::~Queue() {
    wait_until_idle();
    {
        const std::scoped_lock lock{mutex_};
        is_closing_ = true;
    }
    changed_.notify_all();
    submitter_.reset();
    waiter_.reset();
    for (VkSemaphore timeline : timelines_) vkDestroySemaphore(device_, timeline, nullptr);
}

Receipt Queue::submit(const Submission& submission) {
    const std::scoped_lock lock{mutex_};
    SPRAWL_CHECK(queued_ - finished_ < kMaxInFlight, "too many frames are on the GPU at once");
    last_ = ring_[queued_++ % kMaxInFlight].emplace(submission).finished.counter();
    changed_.notify_all();
    return {queued_, last_};
}

jobs::Counter Queue::last_submitted() {
    const std::scoped_lock lock{mutex_};
    return last_;
}

void Queue::wait_until_idle() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return finished_ == queued_; });
    // The timeline does not cover presents. The lock keeps the submitter off the queue meanwhile.
    for (VkQueue queue : queues_) vkQueueWaitIdle(queue);
}

Result<> Queue::status() {
    const std::scoped_lock lock{mutex_};
    return status_;
}

bool Queue::wait_for_work(const std::uint64_t& own, const std::uint64_t& ahead) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return own < ahead || is_closing_; });
    return own < ahead;
}

void Queue::advance(std::uint64_t& count, const Result<>& result) {
    const std::scoped_lock lock{mutex_};
    if (status_) status_ = result;
    ++count;
    changed_.notify_all();
}

Result<> Queue::send(const Submission& submission, std::uint64_t serial) {
    StaticVector<VkCommandBufferSubmitInfo, kMaxLists + 1> lists;
    for (VkCommandBuffer list : submission.lists) {
        lists.push_back({.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = list});
    }
    const auto moment = [&](std::size_t role, std::uint64_t value) {
        return VkSemaphoreSubmitInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = timelines_[role],
                                     .value = value,
                                     .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    };
    StaticVector<VkSemaphoreSubmitInfo, kQueueRoles> waits;
    for (std::size_t role = 0; role < kQueueRoles; ++role) {
        if (submission.after[role] != 0) waits.push_back(moment(role, submission.after[role]));
    }
    const VkSemaphoreSubmitInfo signal = moment(std::to_underlying(submission.role), serial);
    VkQueue queue = queues_[std::to_underlying(submission.role)];
    VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                       .waitSemaphoreInfoCount = static_cast<std::uint32_t>(waits.size()),
                       .pWaitSemaphoreInfos = waits.data(),
                       .commandBufferInfoCount = static_cast<std::uint32_t>(lists.size()),
                       .pCommandBufferInfos = lists.data()};
    if (submission.swapchain != nullptr) {
        // The frame goes first, so that the GPU works while this thread waits for the display.
        SPRAWL_TRY(checked(vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE), "submit a frame"));
        SPRAWL_TRY(submission.swapchain->show(queue, submission.picture, submission.picture_size));
        info.waitSemaphoreInfoCount = info.commandBufferInfoCount = 0;
    }
    info.signalSemaphoreInfoCount = 1;
    info.pSignalSemaphoreInfos = &signal;
    return checked(vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE), "submit a frame");
}

void Queue::run_submitter() {
    while (wait_for_work(sent_, queued_)) {
        Result<> result = status();
        if (result) result = send(ring_[sent_ % kMaxInFlight]->submission, sent_ + 1);
        advance(sent_, result);
    }
}

void Queue::run_waiter() {
    while (wait_for_work(finished_, sent_)) {
        const std::uint64_t serial = finished_ + 1;
        VkSemaphore timeline = timelines_[std::to_underlying(ring_[finished_ % kMaxInFlight]->submission.role)];
        const VkSemaphoreWaitInfo wait{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &serial};
        Result<> result = status();
        if (result) result = checked(vkWaitSemaphores(device_, &wait, UINT64_MAX), "finish a frame");
        jobs::Deferral finished = std::move(ring_[finished_ % kMaxInFlight]->finished);
        advance(finished_, result);
        finished.complete();
    }
}

}  // namespace sprawl::gpu::detail
