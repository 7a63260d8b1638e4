#pragma once

#include <sprawl/memory/detail/blocks.h>
#include <sprawl/memory/pool.h>

#include <atomic>

namespace sprawl::memory::detail {

/// A list of the blocks that did not fit in an arena.
struct Overflow {
    Overflow* next;

    /// Safe from several threads at once.
    static void* allocate(Overflow*& list, Pool& pool, std::size_t size, std::size_t alignment, CallSite site) {
        const std::size_t header = std::max(alignment, sizeof(Overflow));
        auto* block = static_cast<Overflow*>(pool.allocate(header + std::min(size, kImpossibleSize), header, site));
        block->next = std::atomic_ref{list}.exchange(block, std::memory_order_relaxed);
        return reinterpret_cast<std::byte*>(block) + header;
    }

    static void free_all(Overflow*& list, Pool& pool) {
        while (list) pool.free(std::exchange(list, list->next));
    }
};

}  // namespace sprawl::memory::detail
