#include <sprawl/core/assert.h>
#include <sprawl/core/units.h>
#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/detail/blocks.h>

#include <bit>

#pragma clang attribute push(SPRAWL_READS_POISON, apply_to = function)

namespace sprawl::memory {

using namespace detail;

namespace {

constexpr std::size_t kGranule = 16;  // Also the size of a header, and of the smallest payload.
constexpr std::size_t kLargestBuffer = 64_GiB;
constexpr int kListBits = 5;

/// A level covers one power of two, and its 32 lists divide that evenly. Level 0 has a list for each small size.
struct Place {
    int level;
    int list;
};

int shift_for(std::size_t granules) { return std::max(std::bit_width(granules) - 1 - kListBits, 0); }

Place place_of(std::size_t size) {
    const std::size_t granules = size / kGranule;
    const int shift = shift_for(granules);
    const int index = (shift << kListBits) + static_cast<int>(granules >> shift);
    return {index >> kListBits, index & ((1 << kListBits) - 1)};
}

std::size_t payload_for(std::size_t size) { return align_up(std::clamp(size, kGranule, kLargestBuffer), kGranule); }

}  // namespace

/// The buffer is a row of these, closed by one of size zero that is never free. No two free ones are neighbours.
struct TlsfAllocator::Block {
    Block* before;
    std::size_t size : 63;
    std::size_t is_free : 1;
    // The payload starts here. A free block keeps its links in it.
    Block* next_free;
    Block* previous_free;

    static Block* of(void* payload) { return reinterpret_cast<Block*>(static_cast<std::byte*>(payload) - kGranule); }
    std::byte* payload() { return reinterpret_cast<std::byte*>(this) + kGranule; }
    Block* after() { return reinterpret_cast<Block*>(payload() + size); }

    /// Keeps `kept` bytes and returns the rest as a block in use.
    Block* split(std::size_t kept) {
        const std::size_t rest_size = size - kept - kGranule;
        size = kept;
        Block* rest = after();
        rest->before = this;
        rest->size = rest_size;
        rest->is_free = false;
        rest->after()->before = rest;
        return rest;
    }

    void absorb_next() {
        size += kGranule + after()->size;
        after()->before = this;
    }
};

TlsfAllocator::TlsfAllocator(std::span<std::byte> buffer) {
    buffer = aligned_part(buffer, kGranule);
    SPRAWL_CHECK(buffer.size() >= 3 * kGranule, "a TLSF buffer is too small");
    start_ = buffer.data();
    metrics_.capacity = kGranule;
    poison(start_, kGranule);
    reinterpret_cast<Block*>(start_)->before = nullptr;
    extend(buffer.size() - kGranule);
}

TlsfAllocator::~TlsfAllocator() { unpoison(start_, metrics_.capacity); }

void TlsfAllocator::extend(std::size_t size) {
    SPRAWL_CHECK(size >= 2 * kGranule && size % kGranule == 0 && metrics_.capacity + size <= kLargestBuffer,
                 "a TLSF buffer cannot grow by that size");
    poison(start_ + metrics_.capacity, size);
    Block* block = Block::of(start_ + metrics_.capacity);  // The closing block gains a payload.
    metrics_.capacity += size;
    block->size = size - kGranule;
    Block* closing = block->after();
    closing->before = block;
    closing->size = 0;
    closing->is_free = false;
    release(block);
}

void TlsfAllocator::list(Block* block) {
    const auto [level, index] = place_of(block->size);
    block->is_free = true;
    block->previous_free = nullptr;
    block->next_free = lists_[level][index];
    if (block->next_free) block->next_free->previous_free = block;
    lists_[level][index] = block;
    filled_lists_[level] |= 1u << index;
    filled_levels_ |= 1u << level;
}

void TlsfAllocator::unlist(Block* block) {
    const auto [level, index] = place_of(block->size);
    block->is_free = false;
    if (block->next_free) block->next_free->previous_free = block->previous_free;
    (block->previous_free ? block->previous_free->next_free : lists_[level][index]) = block->next_free;
    if (lists_[level][index]) return;
    filled_lists_[level] &= ~(1u << index);
    if (filled_lists_[level] == 0) filled_levels_ &= ~(1u << level);
}

TlsfAllocator::Block* TlsfAllocator::take_at_least(std::size_t size) {
    if (size >= kLargestBuffer) return nullptr;
    auto [level, index] = place_of(size);
    Block* block = lists_[level][index];
    if (!block || block->size < size) {
        // Any block of a later list is large enough.
        std::uint32_t lists = filled_lists_[level] & (~1u << index);
        if (lists == 0) {
            const std::uint32_t levels = filled_levels_ & (~1u << level);
            if (levels == 0) return nullptr;
            level = std::countr_zero(levels);
            lists = filled_lists_[level];
        }
        block = lists_[level][std::countr_zero(lists)];
    }
    unlist(block);
    return block;
}

void TlsfAllocator::release(Block* block) {
    if (block->after()->is_free) {
        unlist(block->after());
        block->absorb_next();
    }
    if (block->before && block->before->is_free) {
        block = block->before;
        unlist(block);
        block->absorb_next();
    }
    list(block);
}

void* TlsfAllocator::hand_out(Block* block, std::size_t size) {
    const std::size_t kept = payload_for(size);
    if (block->size >= kept + 2 * kGranule) release(block->split(kept));
    metrics_.used += block->size;
    return unpoison(block->payload(), size);
}

void* TlsfAllocator::allocate(std::size_t size, std::size_t alignment) {
    // A gap in front of an aligned block must be able to hold a free block.
    const std::size_t largest_gap = alignment > kGranule ? alignment + kGranule : 0;
    Block* block = take_at_least(payload_for(size) + largest_gap);
    if (!block) return nullptr;
    if (!is_aligned(block->payload(), alignment)) {
        Block* gap = block;
        std::byte* aligned = align_up(gap->payload() + 2 * kGranule, alignment);
        block = gap->split(static_cast<std::size_t>(aligned - gap->payload()) - kGranule);
        list(gap);
    }
    ++metrics_.blocks;
    return hand_out(block, size);
}

void* TlsfAllocator::reallocate(void* payload, std::size_t size, std::size_t alignment) {
    Block* block = Block::of(payload);
    Block* next = block->after();
    const std::size_t room = block->size + (next->is_free ? kGranule + next->size : 0);
    if (size > room || !is_aligned(payload, alignment)) return move_block(*this, payload, size, alignment);
    poison(payload, block->size);
    metrics_.used -= block->size;
    if (next->is_free) {
        unlist(next);
        block->absorb_next();
    }
    return hand_out(block, size);
}

void TlsfAllocator::free(void* payload) {
    Block* block = Block::of(payload);
    SPRAWL_CHECK(!block->is_free, "a block was freed twice");
    poison(payload, block->size);
    metrics_.used -= block->size;
    --metrics_.blocks;
    block->is_free = true;  // Stays behind if the block merges into the one before, to catch a second free.
    release(block);
}

std::size_t TlsfAllocator::block_size(void* payload) const { return Block::of(payload)->size; }

}  // namespace sprawl::memory

#pragma clang attribute pop
