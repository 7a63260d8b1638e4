#pragma once

#include <sprawl/jobs/detail/job.h>

#include <array>
#include <atomic>
#include <mutex>

namespace sprawl::jobs::detail {

inline constexpr std::size_t kCacheLine = 64;

/// A Chase-Lev deque of fixed size. Its owner pushes and pops at one end; any thread steals from the other.
class StealingDeque {
public:
    /// False if it is full.
    bool push(Job* job) {
        const std::int64_t bottom = bottom_.load(std::memory_order_relaxed);
        if (bottom - top_.load(std::memory_order_acquire) >= kCapacity) return false;
        slot(bottom).store(job, std::memory_order_relaxed);
        bottom_.store(bottom + 1, std::memory_order_release);
        return true;
    }

    Job* pop() {
        const std::int64_t last = bottom_.load(std::memory_order_relaxed) - 1;
        if (last < top_.load(std::memory_order_relaxed)) return nullptr;
        bottom_.store(last);  // Sequentially consistent: a thief sees this claim, or we see the thief's.
        std::int64_t top = top_.load();
        Job* job = slot(last).load(std::memory_order_relaxed);
        if (top < last) return job;
        if (top > last || !top_.compare_exchange_strong(top, top + 1)) job = nullptr;
        bottom_.store(last + 1, std::memory_order_release);
        return job;
    }

    /// Null only if it was seen empty.
    Job* steal() {
        for (std::int64_t top = top_.load(); top < bottom_.load();) {
            Job* job = slot(top).load(std::memory_order_relaxed);
            if (top_.compare_exchange_strong(top, top + 1)) return job;
        }
        return nullptr;
    }

private:
    static constexpr std::int64_t kCapacity = 1024;

    std::atomic<Job*>& slot(std::int64_t index) { return slots_[static_cast<std::size_t>(index) % kCapacity]; }

    alignas(kCacheLine) std::atomic<std::int64_t> top_{0};
    alignas(kCacheLine) std::atomic<std::int64_t> bottom_{0};
    alignas(kCacheLine) std::array<std::atomic<Job*>, kCapacity> slots_{};
};

enum class QueueEnd : bool { front, back };

/// A list of any length under a lock, for any thread.
class alignas(kCacheLine) SharedQueue {
public:
    void push(Job* job, QueueEnd end) {
        const std::scoped_lock lock{mutex_};
        Job* const first = first_.load(std::memory_order_relaxed);
        if (first && end == QueueEnd::back) {
            job->next = nullptr;
            last_ = last_->next = job;
            return;
        }
        job->next = first;
        first_.store(job);
        if (!first) last_ = job;
    }

    Job* pop() {
        if (!first_.load()) return nullptr;
        const std::scoped_lock lock{mutex_};
        Job* job = first_.load(std::memory_order_relaxed);
        if (job) first_.store(job->next, std::memory_order_relaxed);
        return job;
    }

private:
    std::mutex mutex_;
    std::atomic<Job*> first_{nullptr};
    Job* last_ = nullptr;
};

}  // namespace sprawl::jobs::detail
