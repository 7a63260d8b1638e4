// For work outside the engine's frames, and for programs that call Vulkan themselves.
#pragma once

#include <sprawl/gpu/detail/pooled_list.h>
#include <sprawl/gpu/device.h>

namespace sprawl::gpu {

/// A command list for the main queue that belongs to no frame.
/// Threads: one job at a time. Ownership: the GPU must have finished with it before it is begun again or destroyed.
class LoneList {
public:
    explicit LoneList(Device& device) : device_{device} {}

    /// It opens with a barrier, so it follows all that was submitted before it.
    [[nodiscard]] Result<> begin();
    [[nodiscard]] CommandList& commands() { return list_.commands(); }
    /// It closes with a barrier, after which any command and the CPU see what it wrote.
    [[nodiscard]] Result<> end();
    /// Done once the GPU has finished it.
    [[nodiscard]] jobs::Counter submit();

private:
    void wait_for_all(VkPipelineStageFlags2 stages);

    Device& device_;
    detail::PooledList list_;
};

struct NativeHandles {
    VkPhysicalDevice adapter;
    VkDevice device;
    VkQueue main_queue;  ///< A thread of the engine submits to it too, so use it only while Device::idle() is done.
    std::uint32_t main_family;
};

[[nodiscard]] NativeHandles native_handles(const Device& device);

}  // namespace sprawl::gpu
