#pragma once

#include <sprawl/memory/allocator.h>

#include <array>
#include <cstdint>
#include <span>

namespace sprawl::memory {

/// Two-level segregated fit: blocks of any size, allocated and freed in constant time, each with a header of 16 bytes.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class TlsfAllocator {
public:
    /// The buffer holds 64 bytes to 64 GiB.
    explicit TlsfAllocator(std::span<std::byte> buffer);
    TlsfAllocator(const TlsfAllocator&) = delete;
    ~TlsfAllocator();

    /// Takes on the next `size` bytes after the buffer, a multiple of 16.
    void extend(std::size_t size);

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    struct Block;
    static constexpr std::size_t kLevels = 32;

    void list(Block* block);
    void unlist(Block* block);
    Block* take_at_least(std::size_t size);
    void release(Block* block);
    void* hand_out(Block* block, std::size_t size);

    std::byte* start_;
    AllocatorMetrics metrics_;
    std::uint32_t filled_levels_ = 0;
    std::array<std::uint32_t, kLevels> filled_lists_{};
    std::array<std::array<Block*, kLevels>, kLevels> lists_{};
};

}  // namespace sprawl::memory
