#include <sprawl/core/units.h>
#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/pools.h>

#include <vma/vk_mem_alloc.h>

#include <algorithm>

namespace sprawl::gpu {

BufferHeap::BufferHeap(Device& device, memory::Pool& pool)
    : device_{device}, pool_{pool}, pages_{memory::pools::rendering} {
    pages_.reserve(64);
}

BufferHeap::~BufferHeap() {
    for (const Page& page : pages_) {
        vmaClearVirtualBlock(page.ranges);
        vmaDestroyVirtualBlock(page.ranges);
    }
}

Result<> BufferHeap::add_page(std::uint64_t bytes) {
    Page page{.buffer = SPRAWL_TRY(Buffer::create(device_, pool_, bytes))};
    const VmaVirtualBlockCreateInfo info{.size = bytes, .pAllocationCallbacks = &detail::kHostAllocator};
    SPRAWL_TRY(detail::checked(vmaCreateVirtualBlock(&info, &page.ranges), "make a heap"));
    pages_.push_back(std::move(page));
    return {};
}

Result<BufferHeap::Block> BufferHeap::allocate(std::uint64_t bytes) {
    constexpr std::uint64_t kPageBytes = 64_MiB;
    const VmaVirtualAllocationCreateInfo request{.size = std::max<std::uint64_t>(bytes, 1), .alignment = 16};
    for (std::size_t index = 0;; ++index) {
        if (index == pages_.size()) SPRAWL_TRY(add_page(std::max(bytes, kPageBytes)));
        Block block{.owner = pages_[index].ranges};
        VkDeviceSize offset = 0;
        if (vmaVirtualAllocate(block.owner, &request, &block.allocation, &offset) == VK_SUCCESS) {
            block.range = pages_[index].buffer.range().slice(offset, bytes);
            return block;
        }
    }
}

void BufferHeap::free(const Block& block) { vmaVirtualFree(block.owner, block.allocation); }

}  // namespace sprawl::gpu
