#include <sprawl/memory/allocators/linear.h>
#include <sprawl/memory/detail/blocks.h>

namespace sprawl::memory {

using namespace detail;

LinearAllocator::LinearAllocator(std::span<std::byte> buffer) : buffer_{aligned_part(buffer, kPoisonGranule)} {
    reset();
}

LinearAllocator::~LinearAllocator() { unpoison(buffer_.data(), buffer_.size()); }

void LinearAllocator::reset() {
    poison(buffer_.data(), buffer_.size());
    top_ = 0;
    metrics_ = {.capacity = buffer_.size()};
}

SPRAWL_READS_POISON void* LinearAllocator::allocate(std::size_t size, std::size_t alignment) {
    std::byte* block = place_block(buffer_, top_ + sizeof(std::size_t), size, alignment);
    if (!block) return nullptr;
    reinterpret_cast<std::size_t*>(block)[-1] = size;
    top_ = static_cast<std::size_t>(block - buffer_.data()) + size;
    return open_block(metrics_, block, size, size);
}

void* LinearAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    return reuse_or_move_block(*this, block, size, alignment);
}

void LinearAllocator::free(void* block) { close_block(metrics_, block, block_size(block)); }

SPRAWL_READS_POISON std::size_t LinearAllocator::block_size(void* block) const {
    return static_cast<std::size_t*>(block)[-1];
}

}  // namespace sprawl::memory
