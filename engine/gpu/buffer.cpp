#include <sprawl/gpu/buffer.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>

#include <algorithm>
#include <utility>

namespace sprawl::gpu {

Result<Buffer> Buffer::create(Device& device, memory::Pool& pool, std::uint64_t bytes, Placement placement) {
    constexpr std::uint64_t kAlignment = 256;
    return create(device, pool, MemoryNeeds{bytes, kAlignment}, placement);
}

Result<Buffer> Buffer::create_heap(Device& device, memory::Pool& pool, const MemoryNeeds& images) {
    return create(device, pool, {images.bytes, images.alignment, images.type_bits, true}, Placement::device);
}

Result<Buffer> Buffer::create(Device& device, memory::Pool& pool, const MemoryNeeds& needs, Placement placement) {
    Buffer made;
    made.device_ = device.context().device;
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = needs.bytes,
                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
    if (device.can_trace_rays()) {
        info.usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                      VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    }
    device.context().adapter.share_among_queues(info);
    SPRAWL_TRY(detail::checked(vkCreateBuffer(made.device_, &info, nullptr, &made.range_.buffer), "make a buffer"));

    VkMemoryRequirements own{};
    vkGetBufferMemoryRequirements(made.device_, made.range_.buffer, &own);
    const MemoryNeeds both{own.size, std::max(own.alignment, needs.alignment), own.memoryTypeBits & needs.type_bits,
                           needs.is_dedicated};
    made.memory_ = SPRAWL_TRY(DeviceMemory::allocate(device, pool, both, placement));
    SPRAWL_TRY(made.memory_.bind(made.range_.buffer));

    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = made.range_.buffer};
    made.range_.bytes = needs.bytes;
    made.range_.address = vkGetBufferDeviceAddress(made.device_, &address);
    made.range_.host = made.memory_.host();
    return made;
}

Buffer::~Buffer() {
    if (range_.buffer != VK_NULL_HANDLE) vkDestroyBuffer(device_, range_.buffer, nullptr);
}

void Buffer::swap(Buffer& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(memory_, other.memory_);
    std::swap(range_, other.range_);
}

}  // namespace sprawl::gpu
