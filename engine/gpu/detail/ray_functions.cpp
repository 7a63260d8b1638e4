#include <sprawl/gpu/detail/ray_functions.h>

#include <algorithm>

namespace sprawl::gpu::detail {

#define SPRAWL_LOAD(name) reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(device, #name))

RayFunctions::RayFunctions(VkPhysicalDevice adapter, VkDevice device)
    : get_sizes{SPRAWL_LOAD(vkGetAccelerationStructureBuildSizesKHR)},
      create_structure{SPRAWL_LOAD(vkCreateAccelerationStructureKHR)},
      destroy_structure{SPRAWL_LOAD(vkDestroyAccelerationStructureKHR)},
      get_address{SPRAWL_LOAD(vkGetAccelerationStructureDeviceAddressKHR)},
      build{SPRAWL_LOAD(vkCmdBuildAccelerationStructuresKHR)},
      create_pipelines{SPRAWL_LOAD(vkCreateRayTracingPipelinesKHR)},
      get_handles{SPRAWL_LOAD(vkGetRayTracingShaderGroupHandlesKHR)},
      trace{SPRAWL_LOAD(vkCmdTraceRaysKHR)},
      trace_indirect{SPRAWL_LOAD(vkCmdTraceRaysIndirectKHR)} {
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &pipelines};
    vkGetPhysicalDeviceProperties2(adapter, &all);
    handle_bytes = pipelines.shaderGroupHandleSize;
    record_stride = std::max(handle_bytes, pipelines.shaderGroupBaseAlignment);
}

#undef SPRAWL_LOAD

}  // namespace sprawl::gpu::detail
