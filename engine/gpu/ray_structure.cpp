#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/structure_info.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/ray_structure.h>

#include <utility>

namespace sprawl::gpu {

StructureSizes RayStructure::sizes_for(const Device& device, const StructureSource& source) {
    const detail::Context& context = device.context();
    const detail::StructureInfo info{source};
    const VkAccelerationStructureBuildGeometryInfoKHR whole = info.whole();
    const std::array counts{info.ranges[0].primitiveCount, info.ranges[1].primitiveCount};
    VkAccelerationStructureBuildSizesInfoKHR sizes{.sType =
                                                       VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    context.rays->get_sizes(context.device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &whole, counts.data(),
                            &sizes);
    return {sizes.accelerationStructureSize, (sizes.buildScratchSize / kStructureAlignment + 1) * kStructureAlignment};
}

Result<RayStructure> RayStructure::create(Device& device, BufferHeap& heap, StructureKind kind, std::uint64_t bytes) {
    const detail::Context& context = device.context();
    RayStructure made;
    made.context_ = &context;
    made.block_ = SPRAWL_TRY(heap.allocate(bytes, kStructureAlignment));
    const VkAccelerationStructureCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                    .buffer = made.range().buffer,
                                                    .offset = made.range().offset,
                                                    .size = bytes,
                                                    .type = detail::level_of(kind)};
    SPRAWL_TRY(detail::checked(context.rays->create_structure(context.device, &info, nullptr, &made.handle_),
                               "make an acceleration structure"));
    const VkAccelerationStructureDeviceAddressInfoKHR query{
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, made.handle_};
    made.address_ = context.rays->get_address(context.device, &query);
    return made;
}

RayStructure::~RayStructure() {
    if (handle_ != VK_NULL_HANDLE) context_->rays->destroy_structure(context_->device, handle_, nullptr);
}

void RayStructure::swap(RayStructure& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(block_, other.block_);
    std::swap(handle_, other.handle_);
    std::swap(address_, other.address_);
}

}  // namespace sprawl::gpu
