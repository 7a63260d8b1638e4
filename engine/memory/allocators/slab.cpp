#include <sprawl/memory/allocators/slab.h>
#include <sprawl/memory/detail/blocks.h>

namespace sprawl::memory {

using namespace detail;

SlabAllocator::SlabAllocator(std::span<std::byte> buffer) : heap_{buffer}, metrics_{.capacity = heap_.bytes().size()} {}

void* SlabAllocator::allocate(std::size_t size, std::size_t alignment) {
    const std::size_t size_class = size_class_for(std::max(size, 1uz), alignment);
    if (size_class >= kSizeClasses) return nullptr;
    void* block = heap_.allocate(cache_, size_class);
    if (!block) {
        heap_.sweep(cache_);
        block = heap_.allocate(cache_, size_class);
    }
    return block ? open_block(metrics_, block, size, size_of_class(size_class)) : nullptr;
}

void* SlabAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    return reuse_or_move_block(*this, block, size, alignment);
}

void SlabAllocator::free(void* block) {
    close_block(metrics_, block, block_size(block));
    heap_.free(cache_, block);
}

std::size_t SlabAllocator::block_size(void* block) const { return heap_.block_size(block); }

}  // namespace sprawl::memory
