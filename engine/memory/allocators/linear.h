#pragma once

#include <sprawl/memory/allocator.h>

#include <span>

namespace sprawl::memory {

/// Hands out the buffer from front to back, each block after a header of 8 bytes. Only `reset` makes room again.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class LinearAllocator {
public:
    explicit LinearAllocator(std::span<std::byte> buffer);
    LinearAllocator(const LinearAllocator&) = delete;
    ~LinearAllocator();

    /// Ends every block. Under a pool, free them through the pool first.
    void reset();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    std::span<std::byte> buffer_;
    std::size_t top_ = 0;
    AllocatorMetrics metrics_;
};

}  // namespace sprawl::memory
