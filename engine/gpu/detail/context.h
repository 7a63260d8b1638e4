#pragma once

#include <sprawl/gpu/detail/adapter.h>
#include <sprawl/gpu/detail/bindless.h>
#include <sprawl/gpu/detail/instance.h>
#include <sprawl/gpu/detail/queue.h>
#include <sprawl/gpu/detail/ray_functions.h>

#include <atomic>
#include <optional>

struct VmaAllocator_T;

namespace sprawl::gpu::detail {

/// Charges VMA's own bookkeeping to a pool.
extern const VkAllocationCallbacks kHostAllocator;

/// Set on the threads whose allocations nobody waits for.
inline thread_local bool allocates_ahead = false;

/// The Vulkan objects behind a Device.
struct Context {
    ~Context();
    [[nodiscard]] Result<> open(const DeviceOptions& options);

    Instance instance;
    Adapter adapter;
    VkDevice device = VK_NULL_HANDLE;
    VmaAllocator_T* allocator = nullptr;
    std::optional<RayFunctions> rays;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors = nullptr;  ///< Null if the device cannot bind resources.
    std::optional<Bindless> bindless;
    std::optional<Queue> queue;
    std::atomic<std::uint64_t> allocations_waited_for = 0;
};

}  // namespace sprawl::gpu::detail
