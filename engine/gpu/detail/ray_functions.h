#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace sprawl::gpu::detail {

/// The ray-tracing extensions of one device, which the loader does not export.
struct RayFunctions {
    RayFunctions(VkPhysicalDevice adapter, VkDevice device);

    PFN_vkGetAccelerationStructureBuildSizesKHR get_sizes;
    PFN_vkCreateAccelerationStructureKHR create_structure;
    PFN_vkDestroyAccelerationStructureKHR destroy_structure;
    PFN_vkGetAccelerationStructureDeviceAddressKHR get_address;
    PFN_vkCmdBuildAccelerationStructuresKHR build;
    PFN_vkCreateRayTracingPipelinesKHR create_pipelines;
    PFN_vkGetRayTracingShaderGroupHandlesKHR get_handles;
    PFN_vkCmdTraceRaysKHR trace;
    PFN_vkCmdTraceRaysIndirectKHR trace_indirect;

    std::uint32_t handle_bytes = 0;
    std::uint32_t record_stride = 0;  ///< From one stage's record in a shader binding table to the next.
};

}  // namespace sprawl::gpu::detail
