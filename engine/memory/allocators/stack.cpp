#include <sprawl/memory/allocators/stack.h>
#include <sprawl/memory/detail/blocks.h>

namespace sprawl::memory {

using namespace detail;

namespace {

struct StackHeader {
    std::byte* previous;
    std::size_t size;
    bool is_freed;
};

StackHeader* stack_header_of(void* block) { return static_cast<StackHeader*>(block) - 1; }

}  // namespace

StackAllocator::StackAllocator(std::span<std::byte> buffer)
    : buffer_{aligned_part(buffer, kPoisonGranule)}, metrics_{.capacity = buffer_.size()} {
    poison(buffer_.data(), buffer_.size());
}

StackAllocator::~StackAllocator() { unpoison(buffer_.data(), buffer_.size()); }

SPRAWL_READS_POISON void* StackAllocator::allocate(std::size_t size, std::size_t alignment) {
    const std::size_t top = last_ ? static_cast<std::size_t>(last_ - buffer_.data()) + block_size(last_) : 0;
    std::byte* block = place_block(buffer_, top + sizeof(StackHeader), size, alignment);
    if (!block) return nullptr;
    StackHeader* header = stack_header_of(block);
    header->previous = std::exchange(last_, block);
    header->size = size;
    header->is_freed = false;
    return open_block(metrics_, block, size, size);
}

SPRAWL_READS_POISON void* StackAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    if (block != last_ ||
        block != place_block(buffer_, static_cast<std::size_t>(last_ - buffer_.data()), size, alignment)) {
        return reuse_or_move_block(*this, block, size, alignment);
    }
    close_block(metrics_, block, block_size(block));
    stack_header_of(block)->size = size;
    return open_block(metrics_, block, size, size);
}

SPRAWL_READS_POISON void StackAllocator::free(void* block) {
    close_block(metrics_, block, block_size(block));
    stack_header_of(block)->is_freed = true;
    while (last_ && stack_header_of(last_)->is_freed) last_ = stack_header_of(last_)->previous;
}

SPRAWL_READS_POISON std::size_t StackAllocator::block_size(void* block) const { return stack_header_of(block)->size; }

}  // namespace sprawl::memory
