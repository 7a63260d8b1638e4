#pragma once

#include <atomic>
#include <cstdint>

namespace sprawl::physics::detail {

/// A shared lock that one thread at a time may close. Unlike std::shared_mutex, a stream of sharers cannot keep it out.
class Gate {
public:
    void lock_shared() {
        while ((word_.fetch_add(1, std::memory_order_acquire) & kClosed) != 0) {
            unlock_shared();
            wait_until([](std::uint32_t word) { return (word & kClosed) == 0; });
        }
    }
    void unlock_shared() {
        if (word_.fetch_sub(1, std::memory_order_release) == kClosed + 1) word_.notify_all();
    }

    void lock() {
        word_.fetch_or(kClosed, std::memory_order_acquire);
        wait_until([](std::uint32_t word) { return word == kClosed; });
    }
    void unlock() {
        word_.fetch_and(~kClosed, std::memory_order_release);
        word_.notify_all();
    }

private:
    static constexpr std::uint32_t kClosed = 1u << 31;

    void wait_until(auto is_wanted) const {
        for (std::uint32_t word; !is_wanted(word = word_.load(std::memory_order_acquire));) word_.wait(word);
    }

    alignas(64) std::atomic<std::uint32_t> word_{0};  ///< The sharers, and kClosed.
};

}  // namespace sprawl::physics::detail
