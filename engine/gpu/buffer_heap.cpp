#include <sprawl/core/assert.h>
#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/detail/page_supply.h>
#include <sprawl/memory/pools.h>

#include <vma/vk_mem_alloc.h>

#include <algorithm>

namespace sprawl::gpu {

BufferHeap::Block::~Block() {
    if (heap_ != nullptr) heap_->free(*this);
}

const DeviceMemory& BufferHeap::Block::memory() const { return page_->buffer.memory(); }

void BufferHeap::Block::swap(Block& other) noexcept {
    std::swap(range_, other.range_);
    std::swap(heap_, other.heap_);
    std::swap(page_, other.page_);
    std::swap(allocation_, other.allocation_);
}

BufferHeap::BufferHeap(Device& device, memory::Pool& pool, std::uint32_t type_bits)
    : supply_{make_unique_in<detail::PageSupply>(memory::pools::rendering, device, pool, type_bits)},
      pages_{memory::pools::rendering} {
    pages_.reserve(256);
}

BufferHeap::~BufferHeap() { SPRAWL_CHECK(pages_.empty(), "a block outlived its heap"); }

Result<BufferHeap::Block> BufferHeap::allocate(std::uint64_t bytes, std::uint64_t alignment) {
    const VmaVirtualAllocationCreateInfo request{.size = std::max<std::uint64_t>(bytes, 1), .alignment = alignment};
    // The oldest pages are tried first, so that the newest can empty.
    for (std::size_t index = 0;; ++index) {
        const bool is_new = index == pages_.size();
        if (is_new) pages_.push_back(SPRAWL_TRY(supply_->take(request.size)));
        Block block;
        VkDeviceSize offset = 0;
        if (vmaVirtualAllocate(pages_[index]->ranges, &request, &block.allocation_, &offset) == VK_SUCCESS) {
            block.heap_ = this;
            block.page_ = pages_[index].get();
            block.range_ = block.page_->buffer.range().slice(offset, bytes);
            return block;
        }
        SPRAWL_CHECK(!is_new, "an empty page refused a block");
    }
}

bool BufferHeap::has_reserve() const { return supply_->has_reserve(); }

void BufferHeap::free(const Block& block) {
    vmaVirtualFree(block.page_->ranges, block.allocation_);
    if (vmaIsVirtualBlockEmpty(block.page_->ranges) == VK_FALSE) return;
    const auto page = std::ranges::find(pages_, block.page_, &Unique<detail::Page>::get);
    supply_->give_back(std::move(*page));
    pages_.erase(page);
}

}  // namespace sprawl::gpu
