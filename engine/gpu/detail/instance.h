#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/device.h>

#include <vulkan/vulkan_core.h>

namespace sprawl::gpu::detail {

/// The Vulkan instance, and the validation layer's way into the log.
class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    [[nodiscard]] Result<> open(const DeviceOptions& options);
    [[nodiscard]] VkInstance handle() const { return instance_; }

private:
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace sprawl::gpu::detail
