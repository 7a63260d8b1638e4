#pragma once

#include <sprawl/memory/allocator.h>

#include <span>

namespace sprawl::memory {

/// Blocks of one size, with no headers. A larger or more strictly aligned request gets null.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class FixedAllocator {
public:
    /// The size is rounded up to a multiple of the alignment, and of 8.
    FixedAllocator(std::span<std::byte> buffer, std::size_t block_size, std::size_t alignment = 16);
    FixedAllocator(const FixedAllocator&) = delete;
    ~FixedAllocator();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    std::size_t alignment_;
    std::size_t block_size_;
    std::span<std::byte> buffer_;
    std::size_t touched_ = 0;
    void* first_free_ = nullptr;
    AllocatorMetrics metrics_;
};

}  // namespace sprawl::memory
