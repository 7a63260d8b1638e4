#pragma once

#include <sprawl/core/units.h>
#include <sprawl/memory/detail/blocks.h>

#include <array>
#include <atomic>

namespace sprawl::memory::detail {

inline constexpr std::size_t kLargestSlabBlock = 512;
inline constexpr std::size_t kSlabStep = 8;
inline constexpr std::size_t kSizeClasses = kLargestSlabBlock / kSlabStep;
inline constexpr std::size_t kSlabBytes = 16_KiB;

/// At least `kSizeClasses` if no slab holds such a block, or if `size` is zero. The size is rounded to a multiple of
/// the alignment, which aligns every block of the slab.
constexpr std::size_t size_class_for(std::size_t size, std::size_t alignment) {
    return ((size - 1) | (alignment - 1)) / kSlabStep;
}

constexpr std::size_t size_of_class(std::size_t size_class) { return (size_class + 1) * kSlabStep; }

/// One thread's free blocks, as offsets into the heap. Taking or adding one touches neither it nor another thread.
struct SlabCache {
    static constexpr std::uint32_t kBatch = 64;
    static constexpr std::uint32_t kCapacity = 2 * kBatch;

    std::array<std::uint32_t, kSizeClasses> counts{};
    /// A spare cache line in each row keeps the rows' busy ends from meeting in the same sets of the CPU's cache.
    std::array<std::array<std::uint32_t, kCapacity + kCacheLine / sizeof(std::uint32_t)>, kSizeClasses> blocks;
};

/// A buffer cut into slabs, each of blocks of one size. A freed block goes to the cache of the thread that frees it,
/// and caches trade whole batches through lock-free stacks.
/// Threads: any number at once, each with its own cache.
class SlabHeap {
public:
    /// Uses at most 4 GiB of the buffer.
    explicit SlabHeap(std::span<std::byte> buffer);
    ~SlabHeap();

    /// Null when no slab is left. The block is still poisoned.
    void* allocate(SlabCache& cache, std::size_t size_class);
    void free(SlabCache& cache, void* block);
    /// Hands all of a cache's blocks to the other threads.
    void drain(SlabCache& cache);

    /// Lets slabs whose blocks are all free, and in no other cache, serve any size again. Linear in the free blocks.
    void sweep(SlabCache& cache);
    /// Whether the heap has grown enough since the last sweep to pay for another.
    [[nodiscard]] bool sweep_is_due() const;

    [[nodiscard]] std::span<std::byte> bytes() const { return slabs_; }
    [[nodiscard]] const std::uint8_t* size_classes() const { return size_classes_; }
    [[nodiscard]] bool owns(const void* block) const { return offset_of(block) < slabs_.size(); }
    [[nodiscard]] std::size_t block_size(const void* block) const {
        return size_of_class(size_classes_[offset_of(block) / kSlabBytes]);
    }
    [[nodiscard]] std::size_t touched_bytes() const { return touched_slabs_ * kSlabBytes; }

private:
    static constexpr std::uint32_t kNone = ~0u;

    /// The offset of the top entry, beside a count of changes that defeats the ABA problem.
    struct alignas(kCacheLine) Stack {
        std::atomic<std::uint64_t> top{kNone};
    };

    [[nodiscard]] std::size_t offset_of(const void* block) const {
        return reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(slabs_.data());
    }
    [[nodiscard]] std::uint32_t* words_at(std::uint32_t offset) const {
        return reinterpret_cast<std::uint32_t*>(slabs_.data() + offset);
    }

    void push(Stack& stack, std::uint32_t offset);
    std::uint32_t pop(Stack& stack);
    void add(SlabCache& cache, std::size_t size_class, std::uint32_t offset);
    void spill(SlabCache& cache, std::size_t size_class);
    std::uint32_t unpack(std::uint32_t batch, std::size_t size_class, std::uint32_t* offsets) const;
    bool refill(SlabCache& cache, std::size_t size_class);
    void sweep_class(SlabCache& cache, std::size_t size_class);

    std::span<std::byte> slabs_;
    std::uint16_t* free_counts_ = nullptr;  ///< For each slab; zero outside a sweep.
    std::uint8_t* size_classes_ = nullptr;  ///< For each slab.
    std::array<Stack, kSizeClasses> batches_;
    Stack empty_slabs_;
    std::atomic<std::size_t> touched_slabs_{0};
    std::atomic<std::size_t> touched_at_last_sweep_{0};
    std::atomic_flag sweeping_;
};

}  // namespace sprawl::memory::detail
