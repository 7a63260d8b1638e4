#pragma once

#include <sprawl/memory/allocator.h>
#include <sprawl/memory/detail/slab_heap.h>

#include <span>

namespace sprawl::memory {

/// Blocks of up to 512 bytes in steps of 8, with no headers, from slabs of 16 KiB that each hold one size.
/// The default allocator uses the same slabs, with a cache for each thread.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class SlabAllocator {
public:
    explicit SlabAllocator(std::span<std::byte> buffer);
    SlabAllocator(const SlabAllocator&) = delete;

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    detail::SlabHeap heap_;
    detail::SlabCache cache_;
    AllocatorMetrics metrics_;
};

}  // namespace sprawl::memory
