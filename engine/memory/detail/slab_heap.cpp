#include <sprawl/memory/detail/slab_heap.h>

// A batch needs no memory of its own: its list of offsets is written through the listed blocks themselves. The first
// word of the first block links the stack; the words that follow name the second block, the third and so on. Since a
// block holds at least two words, a reader always knows the next block before it runs out of the present one.

namespace sprawl::memory::detail {
namespace {

constexpr std::size_t kMostSlabs = 4_GiB / kSlabBytes - 1;
constexpr std::size_t kTableBytesPerSlab = sizeof(std::uint16_t) + sizeof(std::uint8_t);
constexpr std::size_t kLeastGrowthBetweenSweeps = 1_MiB / kSlabBytes;

std::uint64_t replace_top(std::uint64_t top, std::uint32_t offset) { return ((top >> 32) + 1) << 32 | offset; }

/// Another thread may have taken the block and be writing to it. The value is then dropped, as the stack has changed.
[[clang::disable_sanitizer_instrumentation]] std::uint32_t peek(const std::uint32_t* link) {
    return __atomic_load_n(link, __ATOMIC_RELAXED);
}

}  // namespace

SlabHeap::SlabHeap(std::span<std::byte> buffer) {
    buffer = aligned_part(buffer, kLargestSlabBlock);
    const std::size_t count = std::min(buffer.size() / (kSlabBytes + kTableBytesPerSlab), kMostSlabs);
    slabs_ = buffer.first(count * kSlabBytes);
    free_counts_ = reinterpret_cast<std::uint16_t*>(slabs_.data() + slabs_.size());
    size_classes_ = reinterpret_cast<std::uint8_t*>(free_counts_ + count);
}

SlabHeap::~SlabHeap() { unpoison(slabs_.data(), touched_bytes()); }

SPRAWL_READS_POISON void SlabHeap::push(Stack& stack, std::uint32_t offset) {
    std::uint64_t top = stack.top.load(std::memory_order_relaxed);
    do {
        *words_at(offset) = static_cast<std::uint32_t>(top);
    } while (!stack.top.compare_exchange_weak(top, replace_top(top, offset), std::memory_order_release,
                                              std::memory_order_relaxed));
}

std::uint32_t SlabHeap::pop(Stack& stack) {
    std::uint64_t top = stack.top.load(std::memory_order_acquire);
    while (true) {
        const auto offset = static_cast<std::uint32_t>(top);
        if (offset == kNone) return kNone;
        const std::uint64_t below = replace_top(top, peek(words_at(offset)));
        if (stack.top.compare_exchange_weak(top, below, std::memory_order_acquire)) return offset;
    }
}

SPRAWL_READS_POISON void SlabHeap::spill(SlabCache& cache, std::size_t size_class) {
    const std::uint32_t count = std::min(cache.counts[size_class], SlabCache::kBatch);
    cache.counts[size_class] -= count;
    std::uint32_t* offsets = &cache.blocks[size_class][cache.counts[size_class]];
    offsets[count] = kNone;  // Ends a short batch.
    const std::uint32_t words = std::min(count + 1, SlabCache::kBatch);
    const auto words_per_block = static_cast<std::uint32_t>(size_of_class(size_class) / sizeof(std::uint32_t));
    for (std::uint32_t word = 1, block = 0; word < words; ++block) {
        const std::uint32_t first = block * words_per_block;
        std::uint32_t* carrier = words_at(offsets[block]);
        for (const std::uint32_t end = std::min(first + words_per_block, words); word < end; ++word) {
            carrier[word - first] = offsets[word];
        }
    }
    push(batches_[size_class], offsets[0]);
}

SPRAWL_READS_POISON std::uint32_t SlabHeap::unpack(std::uint32_t batch, std::size_t size_class,
                                                   std::uint32_t* offsets) const {
    const auto words_per_block = static_cast<std::uint32_t>(size_of_class(size_class) / sizeof(std::uint32_t));
    offsets[0] = batch;
    for (std::uint32_t word = 1, block = 0; word < SlabCache::kBatch; ++block) {
        const std::uint32_t first = block * words_per_block;
        const std::uint32_t* carrier = words_at(offsets[block]);
        for (const std::uint32_t end = std::min(first + words_per_block, SlabCache::kBatch); word < end; ++word) {
            offsets[word] = carrier[word - first];
            if (offsets[word] == kNone) return word;
        }
    }
    return SlabCache::kBatch;
}

void SlabHeap::add(SlabCache& cache, std::size_t size_class, std::uint32_t offset) {
    if (cache.counts[size_class] == SlabCache::kCapacity) spill(cache, size_class);
    cache.blocks[size_class][cache.counts[size_class]++] = offset;
}

bool SlabHeap::refill(SlabCache& cache, std::size_t size_class) {
    if (const std::uint32_t batch = pop(batches_[size_class]); batch != kNone) {
        auto& offsets = cache.blocks[size_class];
        cache.counts[size_class] = unpack(batch, size_class, offsets.data());
        // They were freed long ago or on another core. Fetching them together hides most of the wait.
        for (std::uint32_t index = cache.counts[size_class]; index-- > 0;)
            __builtin_prefetch(words_at(offsets[index]), 1);
        return true;
    }
    std::uint32_t slab = pop(empty_slabs_);
    if (slab == kNone) {
        std::size_t index = touched_slabs_.load(std::memory_order_relaxed);
        do {
            if (index * kSlabBytes == slabs_.size()) return false;
        } while (!touched_slabs_.compare_exchange_weak(index, index + 1, std::memory_order_relaxed));
        slab = static_cast<std::uint32_t>(index * kSlabBytes);
        free_counts_[index] = 0;
        poison(words_at(slab), kSlabBytes);
    }
    size_classes_[slab / kSlabBytes] = static_cast<std::uint8_t>(size_class);
    const std::size_t size = size_of_class(size_class);
    for (std::size_t index = kSlabBytes / size; index-- > 0;) {
        add(cache, size_class, static_cast<std::uint32_t>(slab + index * size));
    }
    return true;
}

void* SlabHeap::allocate(SlabCache& cache, std::size_t size_class) {
    if (cache.counts[size_class] == 0 && !refill(cache, size_class)) return nullptr;
    return words_at(cache.blocks[size_class][--cache.counts[size_class]]);
}

void SlabHeap::free(SlabCache& cache, void* block) {
    const auto offset = static_cast<std::uint32_t>(offset_of(block));
    poison(block, block_size(block));
    add(cache, size_classes_[offset / kSlabBytes], offset);
}

void SlabHeap::drain(SlabCache& cache) {
    for (std::size_t size_class = 0; size_class < kSizeClasses; ++size_class) {
        while (cache.counts[size_class] > 0) spill(cache, size_class);
    }
}

bool SlabHeap::sweep_is_due() const {
    const std::size_t before = touched_at_last_sweep_.load(std::memory_order_relaxed);
    return touched_slabs_.load(std::memory_order_relaxed) > before + std::max(before / 8, kLeastGrowthBetweenSweeps);
}

void SlabHeap::sweep(SlabCache& cache) {
    if (sweeping_.test_and_set(std::memory_order_acquire)) return;
    drain(cache);
    for (std::size_t size_class = 0; size_class < kSizeClasses; ++size_class) sweep_class(cache, size_class);
    touched_at_last_sweep_.store(touched_slabs_.load(std::memory_order_relaxed), std::memory_order_relaxed);
    sweeping_.clear(std::memory_order_release);
}

void SlabHeap::sweep_class(SlabCache& cache, std::size_t size_class) {
    // Marks a slab that is wholly free, so that its count can fall to show when its last block has been passed.
    constexpr std::uint16_t kEmpty = 0x8000;
    const std::size_t blocks_per_slab = kSlabBytes / size_of_class(size_class);
    std::array<std::uint32_t, SlabCache::kBatch> offsets;
    const auto blocks_of = [&](std::uint32_t batch) {
        return std::span{offsets}.first(unpack(batch, size_class, offsets.data()));
    };

    Stack taken;
    for (std::uint32_t batch; (batch = pop(batches_[size_class])) != kNone; push(taken, batch)) {
        for (const std::uint32_t offset : blocks_of(batch)) {
            std::uint16_t& count = free_counts_[offset / kSlabBytes];
            if (++count == blocks_per_slab) count |= kEmpty;
        }
    }
    for (std::uint32_t batch; (batch = pop(taken)) != kNone;) {
        for (const std::uint32_t offset : blocks_of(batch)) {
            std::uint16_t& count = free_counts_[offset / kSlabBytes];
            if (--count < kEmpty) {
                add(cache, size_class, offset);
            } else if (count == kEmpty) {
                count = 0;
                push(empty_slabs_, static_cast<std::uint32_t>(offset / kSlabBytes * kSlabBytes));
            }
        }
    }
}

}  // namespace sprawl::memory::detail
