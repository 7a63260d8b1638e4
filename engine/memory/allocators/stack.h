#pragma once

#include <sprawl/memory/allocator.h>

#include <span>

namespace sprawl::memory {

/// Last in, first out, each block after a header of 24 bytes. A block that is freed out of turn makes room once all
/// later ones are freed. The last block grows in place.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class StackAllocator {
public:
    explicit StackAllocator(std::span<std::byte> buffer);
    StackAllocator(const StackAllocator&) = delete;
    ~StackAllocator();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    std::span<std::byte> buffer_;
    std::byte* last_ = nullptr;
    AllocatorMetrics metrics_;
};

}  // namespace sprawl::memory
