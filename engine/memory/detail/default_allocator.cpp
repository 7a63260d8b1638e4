#include <sprawl/memory/detail/default_allocator.h>
#include <sprawl/memory/detail/os_pages.h>
#include <sprawl/memory/detail/thread_state.h>

namespace sprawl::memory::detail {
namespace {

// Address space, which costs nothing until it is used. When one kind runs out, the next larger takes its requests.
constexpr std::size_t kSlabSpace = 2_GiB;
constexpr std::size_t kMediumSpace = 4_GiB;
constexpr std::size_t kMediumGrowth = 4_MiB;
constexpr std::size_t kLargestMediumBlock = 512_KiB;

}  // namespace

DefaultAllocator::DefaultAllocator()
    : slabs_{{reserve_pages(kSlabSpace), kSlabSpace}},
      medium_start_{reserve_pages(kMediumSpace)},
      medium_{{medium_start_, kMediumGrowth}} {
    prefer_huge_pages(slabs_.bytes().data(), slabs_.bytes().size());
}

DefaultAllocator& DefaultAllocator::get() {
    [[clang::no_destroy]] static DefaultAllocator allocator;
    return allocator;
}

template <class Action>
auto DefaultAllocator::with_cache(Action action) {
    if (this_thread) return action(this_thread->cache);
    const std::scoped_lock lock{shared_cache_mutex_};
    return action(shared_cache_);
}

void* DefaultAllocator::allocate_small(std::size_t size_class) {
    return with_cache([&](SlabCache& cache) {
        if (in_background && slabs_.sweep_is_due()) slabs_.sweep(cache);
        return slabs_.allocate(cache, size_class);
    });
}

void* DefaultAllocator::allocate_medium(std::size_t size, std::size_t alignment) {
    const std::scoped_lock lock{medium_mutex_};
    if (void* block = medium_.allocate(size, alignment)) return block;
    if (medium_.metrics().capacity == kMediumSpace) return nullptr;
    medium_.extend(kMediumGrowth);
    return medium_.allocate(size, alignment);
}

bool DefaultAllocator::is_medium(void* block) const {
    return reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(medium_start_) < kMediumSpace;
}

void DefaultAllocator::count_if_large(std::size_t size) {
    if (size > kLargestSlabBlock && !in_background) large_allocations_.fetch_add(1, std::memory_order_relaxed);
}

void* DefaultAllocator::allocate(std::size_t size, std::size_t alignment) {
    count_if_large(size);
    const std::size_t size_class = size_class_for(std::clamp(size, 1uz, kImpossibleSize) + kRedZone, alignment);
    if (size_class < kSizeClasses) {
        if (void* block = allocate_small(size_class)) return unpoison(block, size);
    }
    if (std::max(size, alignment) <= kLargestMediumBlock) {
        if (void* block = allocate_medium(size, alignment)) return block;
    }
    return big_.allocate(size, alignment);
}

void* DefaultAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    void* resized = nullptr;
    if (slabs_.owns(block)) {
        const std::size_t room = block_size(block);
        if (size <= room && size > room / 2 && is_aligned(block, alignment)) return expose(block, size, room);
    } else if (is_medium(block)) {
        const std::scoped_lock lock{medium_mutex_};
        if (size <= kLargestMediumBlock) resized = medium_.reallocate(block, size, alignment);
    } else if (size > kLargestMediumBlock) {
        resized = big_.reallocate(block, size, alignment);
    }
    if (!resized) return move_block(*this, block, size, alignment);
    count_if_large(size);
    return resized;
}

void DefaultAllocator::free(void* block) {
    if (slabs_.owns(block)) {
        with_cache([&](SlabCache& cache) { slabs_.free(cache, block); });
    } else if (is_medium(block)) {
        const std::scoped_lock lock{medium_mutex_};
        medium_.free(block);
    } else {
        big_.free(block);
    }
}

std::size_t DefaultAllocator::block_size(void* block) {
    if (slabs_.owns(block)) return slabs_.block_size(block) - kRedZone;
    // Only its owner changes the size of a live TLSF block, so reading it needs no lock.
    return is_medium(block) ? medium_.block_size(block) : big_.block_size(block);
}

}  // namespace sprawl::memory::detail
