#pragma once

#include <sprawl/memory/allocator.h>

#include <array>
#include <cstdint>
#include <span>

namespace sprawl::memory {

/// Blocks of 64 bytes times a power of two, each aligned to its size, that merge again when both halves are free.
/// The last 65th of the buffer holds its table.
/// Threads: one call at a time. Ownership: the buffer is the caller's, and outlives the allocator.
class BuddyAllocator {
public:
    explicit BuddyAllocator(std::span<std::byte> buffer);
    BuddyAllocator(const BuddyAllocator&) = delete;
    ~BuddyAllocator();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment);
    void free(void* block);
    [[nodiscard]] std::size_t block_size(void* block) const;
    [[nodiscard]] AllocatorMetrics metrics() const { return metrics_; }

private:
    struct FreeBlock;
    static constexpr unsigned kOrders = 49;

    [[nodiscard]] std::uint8_t& entry_of(const void* block) const;
    void list(std::byte* block, unsigned order);
    void unlist(std::byte* block, unsigned order);

    std::span<std::byte> blocks_;
    std::uint8_t* table_;  ///< For each place where a block starts, its order and whether it is free.
    std::array<FreeBlock*, kOrders> free_{};
    AllocatorMetrics metrics_;
};

}  // namespace sprawl::memory
