#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace sprawl::gpu {

/// What a command list needs to run a shader program.
struct Pipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    std::uint64_t ray_table = 0;               ///< The address of its shader binding table; 0 for a compute shader.
    VkPipelineLayout layout = VK_NULL_HANDLE;  ///< Null unless it binds resources.
};

}  // namespace sprawl::gpu
