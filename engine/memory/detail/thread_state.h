#pragma once

#include <sprawl/memory/detail/accounts.h>
#include <sprawl/memory/detail/slab_heap.h>

namespace sprawl::memory::detail {

/// Bytes in the high half and blocks in the low, so that one addition counts both.
using Tally = std::uint64_t;

constexpr Tally tally_of_bytes(std::size_t bytes) { return Tally{bytes} << 32; }
constexpr Tally tally_of_block(std::size_t bytes) { return tally_of_bytes(bytes) + 1; }
constexpr std::int64_t bytes_in(Tally tally) { return static_cast<std::int64_t>(tally >> 32); }
constexpr std::int64_t blocks_in(Tally tally) { return static_cast<std::uint32_t>(tally); }

/// Small blocks that a thread has not yet entered in a pool's account. It alone writes; reports read.
struct Unposted {
    std::atomic<Tally> allocated{0};
    std::atomic<Tally> freed{0};
};

/// What a registered thread keeps to itself.
struct ThreadState {
    // Copies from the default allocator, to save the fast paths a load.
    std::span<std::byte> slabs;
    const std::uint8_t* size_classes = nullptr;
    ThreadState* next = nullptr;  ///< Guarded by the registry's lock.
    SlabCache cache;
    std::array<Unposted, kMostPools> unposted;
};

/// Null on a thread that is not registered.
extern constinit thread_local ThreadState* this_thread;
extern constinit thread_local bool in_background;

}  // namespace sprawl::memory::detail
