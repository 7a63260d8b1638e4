#include <sprawl/memory/allocators/fixed.h>
#include <sprawl/memory/detail/blocks.h>

namespace sprawl::memory {

using namespace detail;

FixedAllocator::FixedAllocator(std::span<std::byte> buffer, std::size_t block_size, std::size_t alignment)
    : alignment_{std::max(alignment, sizeof(void*))},
      block_size_{align_up(std::max(block_size, 1uz), alignment_)},
      buffer_{aligned_part(buffer, alignment_)},
      metrics_{.capacity = buffer_.size() / block_size_ * block_size_} {
    poison(buffer_.data(), buffer_.size());
}

FixedAllocator::~FixedAllocator() { unpoison(buffer_.data(), buffer_.size()); }

SPRAWL_READS_POISON void* FixedAllocator::allocate(std::size_t size, std::size_t alignment) {
    if (size > block_size_ || alignment > alignment_ || metrics_.used == metrics_.capacity) return nullptr;
    void* block = first_free_;
    if (block) {
        first_free_ = *static_cast<void**>(block);
    } else {
        block = buffer_.data() + std::exchange(touched_, touched_ + block_size_);
    }
    return open_block(metrics_, block, size, block_size_);
}

void* FixedAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    return reuse_or_move_block(*this, block, size, alignment);
}

SPRAWL_READS_POISON void FixedAllocator::free(void* block) {
    close_block(metrics_, block, block_size_);
    *static_cast<void**>(block) = std::exchange(first_free_, block);
}

std::size_t FixedAllocator::block_size(void*) const { return block_size_; }

}  // namespace sprawl::memory
