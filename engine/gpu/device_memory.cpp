#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/device_memory.h>

#include <vma/vk_mem_alloc.h>

#include <utility>

namespace sprawl::gpu {

using detail::checked;

Result<DeviceMemory> DeviceMemory::allocate(Device& device, memory::Pool& pool, const MemoryNeeds& needs,
                                            Placement placement) {
    VmaAllocationCreateInfo request{.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    if (placement != Placement::device) {
        request.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT;
        request.requiredFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        if (placement != Placement::written_once)
            request.preferredFlags = placement == Placement::readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
    }
    if (needs.is_dedicated) request.flags |= VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
    const VkMemoryRequirements requirements{needs.bytes, needs.alignment, needs.type_bits};
    DeviceMemory block;
    VmaAllocationInfo info{};
    const VkResult result =
        vmaAllocateMemory(device.context().allocator, &requirements, &request, &block.allocation_, &info);
    if (result != VK_SUCCESS) {
        return fail(ErrorCode::device, device.name(), " has no room for ", needs.bytes, " more bytes in the pool ",
                    pool.name());
    }
    block.context_ = &device.context();
    block.pool_ = &pool;
    block.bytes_ = needs.bytes;
    block.host_ = static_cast<std::byte*>(info.pMappedData);
    pool.charge(needs.bytes);
    return block;
}

DeviceMemory::~DeviceMemory() {
    if (allocation_ == nullptr) return;
    vmaFreeMemory(context_->allocator, allocation_);
    pool_->release(bytes_);
}

Result<> DeviceMemory::bind(VkBuffer buffer) const {
    return checked(vmaBindBufferMemory(context_->allocator, allocation_, buffer), "bind a buffer");
}

Result<> DeviceMemory::bind(VkImage image, std::uint64_t offset) const {
    return checked(vmaBindImageMemory2(context_->allocator, allocation_, offset, image, nullptr), "bind an image");
}

void DeviceMemory::swap(DeviceMemory& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(pool_, other.pool_);
    std::swap(allocation_, other.allocation_);
    std::swap(bytes_, other.bytes_);
    std::swap(host_, other.host_);
}

}  // namespace sprawl::gpu
