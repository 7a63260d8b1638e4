#pragma once

#include <sprawl/memory/allocators/big_block.h>
#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/detail/slab_heap.h>

#include <mutex>

namespace sprawl::memory::detail {

/// The general heap: slabs up to 512 bytes, TLSF up to 512 KiB, and the OS above that. Safe from any thread.
class DefaultAllocator {
public:
    /// Made on first use and never destroyed.
    static DefaultAllocator& get();

    void* allocate(std::size_t size, std::size_t alignment);
    void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    std::size_t block_size(void* block);

    SlabHeap& slabs() { return slabs_; }
    std::uint64_t large_allocations() const { return large_allocations_.load(std::memory_order_relaxed); }

private:
    DefaultAllocator();

    template <class Action>
    auto with_cache(Action action);
    void* allocate_small(std::size_t size_class);
    void* allocate_medium(std::size_t size, std::size_t alignment);
    bool is_medium(void* block) const;
    void count_if_large(std::size_t size);

    SlabHeap slabs_;
    std::mutex shared_cache_mutex_;
    SlabCache shared_cache_;  ///< For threads that are not registered.
    std::byte* medium_start_;
    std::mutex medium_mutex_;
    TlsfAllocator medium_;
    BigBlockAllocator big_;
    std::atomic<std::uint64_t> large_allocations_{0};
};

}  // namespace sprawl::memory::detail
