#pragma once

#include <sprawl/memory/detail/blocks.h>
#include <sprawl/memory/pool.h>

#include <array>
#include <atomic>
#include <mutex>

// The books behind `Pool`. A thread adds up its small blocks by itself and posts them in batches; all else is posted
// at once. Whoever needs exact figures adds the unposted part, under the registry's lock.

namespace sprawl::memory::detail {

struct ThreadState;

inline constexpr std::uint32_t kMostPools = 512;
inline constexpr std::uint32_t kNoParent = kMostPools;
inline constexpr std::size_t kLongestPoolName = 47;

/// Sums since a pool was made.
struct Totals {
    std::int64_t allocated_bytes = 0;
    std::int64_t allocated_blocks = 0;
    std::int64_t freed_bytes = 0;
    std::int64_t freed_blocks = 0;

    [[nodiscard]] std::int64_t live_bytes() const { return allocated_bytes - freed_bytes; }
    [[nodiscard]] std::int64_t live_blocks() const { return allocated_blocks - freed_blocks; }
};

struct alignas(kCacheLine) Account {
    Pool* pool = nullptr;  ///< Null while the slot is free.
    std::array<char, kLongestPoolName + 1> name{};
    std::uint32_t parent = kNoParent;
    AllocatorRef allocator;
    std::mutex allocator_mutex;

    std::atomic<std::size_t> budget{kNoBudget};
    std::atomic<std::int64_t> inclusive_bytes{0};
    std::atomic<std::int64_t> peak{0};
    std::atomic<bool> over_budget{false};
    std::atomic<std::uint32_t> overruns{0};
    Totals posted;                        ///< Changed and read through `atomic_ref`.
    std::array<Totals, 2> at_frame_ends;  ///< The last but one, then the last.
};

extern constinit std::array<Account, kMostPools> accounts;

/// For each pool, the tally at which a thread posts. Zero keeps the pool's blocks off the fast paths.
extern constinit std::array<std::atomic<std::uint64_t>, kMostPools> posting_limits;

/// Guards the set of pools and of registered threads. Nothing may allocate or warn while holding it.
extern constinit std::mutex registry_mutex;
extern constinit ThreadState* first_thread;
/// No later slot has ever held a pool.
extern constinit std::uint32_t slots_touched;

void post(std::uint32_t slot, const Totals& change);
/// Posts one new block unless that would pass a budget.
Result<> try_post(std::uint32_t slot, std::size_t size);
/// Empties a thread's tallies for one pool.
Totals take_unposted(ThreadState& thread, std::uint32_t slot);
/// The same as `post`, but leaves budgets unchecked, so it may be called under the registry's lock.
void post_quietly(std::uint32_t slot, const Totals& change);
void warn(std::string_view message);

// These need the registry's lock.
Totals exact_totals(std::uint32_t slot);
std::int64_t exact_inclusive_bytes(std::uint32_t slot);
void update_posting_limits();

}  // namespace sprawl::memory::detail
