#pragma once

#include <sprawl/core/result.h>

#include <vulkan/vulkan_core.h>

#include <string_view>

namespace sprawl::gpu::detail {

/// Turns a Vulkan error into "Vulkan could not <action>: <cause>".
[[nodiscard]] Result<> checked(VkResult result, std::string_view action);

}  // namespace sprawl::gpu::detail
