#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/device.h>
#include <sprawl/math/vector.h>
#include <sprawl/memory/containers.h>

#include <vulkan/vulkan_core.h>

namespace sprawl::gpu {

namespace detail {
class Swapchain;
}

/// Shows frames in a window, scaled to fill it and paced by its display. The calls that block run on the device's
/// submit thread.
/// Threads: any job. Ownership: it owns the surface; the window outlives it. Destroying it waits for the GPU.
class Presenter {
public:
    /// `surface` is made from Device::instance(). Fails with `unsupported` if the device cannot show it.
    [[nodiscard]] static Result<Unique<Presenter>> create(Device& device, VkSurfaceKHR surface, uint2 window_size);
    Presenter(Device& device, Unique<detail::Swapchain> swapchain);
    ~Presenter();

    /// In pixels. While a side is zero, frames are dropped.
    void resize(uint2 window_size);

    [[nodiscard]] detail::Swapchain& swapchain() const { return *swapchain_; }

private:
    Device& device_;
    Unique<detail::Swapchain> swapchain_;
};

}  // namespace sprawl::gpu
