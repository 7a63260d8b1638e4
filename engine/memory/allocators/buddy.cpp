#include <sprawl/memory/allocators/buddy.h>
#include <sprawl/memory/detail/blocks.h>

#include <bit>

namespace sprawl::memory {

using namespace detail;

namespace {

constexpr unsigned kSmallestOrder = 6;
constexpr std::size_t kSmallestBlock = 1 << kSmallestOrder;
constexpr std::uint8_t kFreeBit = 0x80;

constexpr std::size_t size_of(unsigned order) { return std::size_t{1} << order; }

}  // namespace

struct BuddyAllocator::FreeBlock {
    FreeBlock* next;
    FreeBlock* previous;
};

BuddyAllocator::BuddyAllocator(std::span<std::byte> buffer) {
    buffer = aligned_part(buffer, kSmallestBlock);
    blocks_ = buffer.first(buffer.size() / (kSmallestBlock + 1) * kSmallestBlock);
    table_ = reinterpret_cast<std::uint8_t*>(blocks_.data() + blocks_.size());
    metrics_.capacity = blocks_.size();
    poison(blocks_.data(), blocks_.size());
    // Buddies pair by address, so a buffer at any address starts as a row of the largest blocks that fit.
    for (std::span<std::byte> rest = blocks_; !rest.empty();) {
        const auto order = static_cast<unsigned>(
            std::min(std::countr_zero(reinterpret_cast<std::uintptr_t>(rest.data())), std::bit_width(rest.size()) - 1));
        list(rest.data(), order);
        rest = rest.subspan(size_of(order));
    }
}

BuddyAllocator::~BuddyAllocator() { unpoison(blocks_.data(), blocks_.size()); }

std::uint8_t& BuddyAllocator::entry_of(const void* block) const {
    return table_[(static_cast<const std::byte*>(block) - blocks_.data()) >> kSmallestOrder];
}

SPRAWL_READS_POISON void BuddyAllocator::list(std::byte* block, unsigned order) {
    auto* added = reinterpret_cast<FreeBlock*>(block);
    added->previous = nullptr;
    added->next = std::exchange(free_[order], added);
    if (added->next) added->next->previous = added;
    entry_of(block) = static_cast<std::uint8_t>(order | kFreeBit);
}

SPRAWL_READS_POISON void BuddyAllocator::unlist(std::byte* block, unsigned order) {
    const auto* removed = reinterpret_cast<FreeBlock*>(block);
    if (removed->next) removed->next->previous = removed->previous;
    (removed->previous ? removed->previous->next : free_[order]) = removed->next;
}

void* BuddyAllocator::allocate(std::size_t size, std::size_t alignment) {
    const auto wanted = static_cast<unsigned>(std::bit_width(std::max({size, alignment, kSmallestBlock}) - 1));
    unsigned order = wanted;
    while (order < kOrders && !free_[order]) ++order;
    if (order >= kOrders) return nullptr;
    auto* block = reinterpret_cast<std::byte*>(free_[order]);
    unlist(block, order);
    for (; order > wanted; --order) list(block + size_of(order - 1), order - 1);
    entry_of(block) = static_cast<std::uint8_t>(order);
    return open_block(metrics_, block, size, size_of(order));
}

void* BuddyAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    return reuse_or_move_block(*this, block, size, alignment);
}

void BuddyAllocator::free(void* freed) {
    unsigned order = entry_of(freed);
    close_block(metrics_, freed, size_of(order));
    auto* block = static_cast<std::byte*>(freed);
    for (;; ++order) {
        const std::size_t offset = (reinterpret_cast<std::uintptr_t>(block) ^ size_of(order)) -
                                   reinterpret_cast<std::uintptr_t>(blocks_.data());
        if (offset >= blocks_.size() || entry_of(&blocks_[offset]) != (order | kFreeBit)) break;
        unlist(&blocks_[offset], order);
        block = std::min(block, &blocks_[offset]);
    }
    list(block, order);
}

std::size_t BuddyAllocator::block_size(void* block) const { return size_of(entry_of(block)); }

}  // namespace sprawl::memory
