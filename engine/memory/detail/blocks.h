#pragma once

#include <sprawl/memory/allocator.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

// What all allocators share: alignment, and telling AddressSanitizer which bytes are in use.

/// For functions that reach an allocator's own records, which stay poisoned.
#define SPRAWL_READS_POISON [[clang::no_sanitize("address")]]

namespace sprawl::memory::detail {

inline constexpr bool kAddressSanitizer = __has_feature(address_sanitizer);
inline constexpr std::size_t kCacheLine = 64;
inline constexpr std::size_t kPoisonGranule = 8;
/// Poisoned bytes after a block that has no header to keep it from its neighbour.
inline constexpr std::size_t kRedZone = kAddressSanitizer ? 16 : 0;
/// More than any machine has, yet far from overflowing when headers and padding are added.
inline constexpr std::size_t kImpossibleSize = std::size_t{1} << 48;

constexpr std::size_t align_up(std::size_t value, std::size_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

inline std::byte* align_up(std::byte* address, std::size_t alignment) { return __builtin_align_up(address, alignment); }

inline bool is_aligned(const void* address, std::size_t alignment) { return __builtin_is_aligned(address, alignment); }

/// The part of `buffer` that starts and ends at multiples of `alignment`.
inline std::span<std::byte> aligned_part(std::span<std::byte> buffer, std::size_t alignment) {
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer.data()) & (alignment - 1);
    if (skipped >= buffer.size()) return {};
    return buffer.subspan(skipped, (buffer.size() - skipped) & ~(alignment - 1));
}

inline void poison([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#if __has_feature(address_sanitizer)
    __asan_poison_memory_region(start, size);
#endif
}

inline void* unpoison(void* start, [[maybe_unused]] std::size_t size) {
#if __has_feature(address_sanitizer)
    __asan_unpoison_memory_region(start, size);
#endif
    return start;
}

/// Leaves only the first `size` bytes of a block open.
inline void* expose(void* block, std::size_t size, std::size_t block_size) {
    poison(block, block_size);
    return unpoison(block, size);
}

/// Counts a new block, and opens the bytes that were asked for.
inline void* open_block(AllocatorMetrics& metrics, void* block, std::size_t size, std::size_t block_size) {
    metrics.used += block_size;
    ++metrics.blocks;
    return unpoison(block, size);
}

inline void close_block(AllocatorMetrics& metrics, void* block, std::size_t block_size) {
    metrics.used -= block_size;
    --metrics.blocks;
    poison(block, block_size);
}

/// The first place for a block at or after `offset`, or null if it would pass the end of the buffer.
inline std::byte* place_block(std::span<std::byte> buffer, std::size_t offset, std::size_t size,
                              std::size_t alignment) {
    const auto base = reinterpret_cast<std::uintptr_t>(buffer.data());
    offset = align_up(base + offset, std::max(alignment, kPoisonGranule)) - base;
    return offset <= buffer.size() && size <= buffer.size() - offset ? buffer.data() + offset : nullptr;
}

/// Reallocates by copying to a new block.
template <class Allocator>
void* move_block(Allocator& allocator, void* block, std::size_t size, std::size_t alignment) {
    void* moved = allocator.allocate(size, alignment);
    if (!moved) return nullptr;
    const std::size_t kept = std::min(size, allocator.block_size(block));
    std::memcpy(moved, unpoison(block, kept), kept);
    allocator.free(block);
    return moved;
}

/// The same, unless the block will do as it is.
template <class Allocator>
void* reuse_or_move_block(Allocator& allocator, void* block, std::size_t size, std::size_t alignment) {
    const std::size_t room = allocator.block_size(block);
    if (size <= room && is_aligned(block, alignment)) return expose(block, size, room);
    return move_block(allocator, block, size, alignment);
}

}  // namespace sprawl::memory::detail
