#include <sprawl/core/units.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/hooks.h>
#include <sprawl/memory/pools.h>

#include <vma/vk_mem_alloc.h>

namespace sprawl::gpu::detail {

const VkAllocationCallbacks kHostAllocator{.pUserData = &memory::pools::rendering,
                                           .pfnAllocation = memory::hooks::allocate_aligned,
                                           .pfnReallocation = memory::hooks::reallocate_aligned,
                                           .pfnFree = memory::hooks::free};

Result<> Context::open(const DeviceOptions& options) {
    const bool must_present = !options.window_extensions.empty();
    SPRAWL_TRY(instance.open(options));
    adapter = SPRAWL_TRY(choose_adapter(instance.handle(), must_present));
    const bool traces_rays = options.ray_tracing && has_ray_tracing(adapter);
    device = SPRAWL_TRY(open_adapter(adapter, must_present, traces_rays));
    if (traces_rays) rays.emplace(adapter.handle, device);
    push_descriptors =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"));

    const VmaDeviceMemoryCallbacks counting{
        .pfnAllocate =
            [](VmaAllocator, std::uint32_t, VkDeviceMemory, VkDeviceSize, void* context) {
                if (!allocates_ahead) ++static_cast<Context*>(context)->allocations_waited_for;
            },
        .pUserData = this};
    const VmaAllocatorCreateInfo info{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                      .physicalDevice = adapter.handle,
                                      .device = device,
                                      .preferredLargeHeapBlockSize = 64_MiB,
                                      .pAllocationCallbacks = &kHostAllocator,
                                      .pDeviceMemoryCallbacks = &counting,
                                      .instance = instance.handle(),
                                      .vulkanApiVersion = VK_API_VERSION_1_3};
    SPRAWL_TRY(checked(vmaCreateAllocator(&info, &allocator), "make the memory allocator"));
    SPRAWL_TRY(bindless.emplace(device).open());
    return queue.emplace(device, adapter).open();
}

Context::~Context() {
    queue.reset();
    bindless.reset();
    vmaDestroyAllocator(allocator);
    vkDestroyDevice(device, nullptr);
}

}  // namespace sprawl::gpu::detail
