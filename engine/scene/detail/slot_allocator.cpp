#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/scene/detail/slot_allocator.h>

#include <algorithm>
#include <bit>

namespace sprawl::scene::detail {

SlotAllocator::SlotAllocator(std::uint32_t capacity) : used_{memory::pools::rendering}, capacity_{capacity} {
    // The spare word is never full, which ends the search in acquire().
    used_.resize(capacity / 64 + 1);
}

std::optional<std::uint32_t> SlotAllocator::acquire() {
    while (used_[first_open_word_] == ~std::uint64_t{0}) ++first_open_word_;
    const std::uint32_t slot = first_open_word_ * 64 + std::countr_one(used_[first_open_word_]);
    if (slot >= capacity_) return std::nullopt;
    used_[first_open_word_] |= std::uint64_t{1} << (slot % 64);
    end_ = std::max(end_, slot + 1);
    ++used_count_;
    return slot;
}

void SlotAllocator::release(std::uint32_t slot) {
    SPRAWL_CHECK(is_used(slot), "a proxy was removed twice");
    used_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    --used_count_;
    first_open_word_ = std::min(first_open_word_, slot / 64);
    while (end_ > 0 && !is_used(end_ - 1)) --end_;
}

}  // namespace sprawl::scene::detail
