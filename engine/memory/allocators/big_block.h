#pragma once

#include <sprawl/memory/allocator.h>

#include <atomic>

namespace sprawl::memory {

/// Maps each block from the OS, and gives it back when it is freed. A block grows without being copied.
/// Threads: every call is safe from any thread.
class BigBlockAllocator {
public:
    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return {mapped_, used_, blocks_}; }

private:
    void* open(std::byte* pages, std::size_t mapped, std::size_t offset, std::size_t size);
    void close(void* block);

    std::atomic<std::size_t> mapped_{0};
    std::atomic<std::size_t> used_{0};
    std::atomic<std::size_t> blocks_{0};
};

}  // namespace sprawl::memory
