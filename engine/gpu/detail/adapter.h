#pragma once

#include <sprawl/core/result.h>

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace sprawl::gpu::detail {

/// A physical device that has all the engine needs.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
};

[[nodiscard]] Result<Adapter> choose_adapter(VkInstance instance, bool must_present);
[[nodiscard]] Result<VkDevice> open_adapter(const Adapter& adapter, bool must_present);

}  // namespace sprawl::gpu::detail
