#pragma once

#include <sprawl/gpu/detail/adapter.h>
#include <sprawl/gpu/detail/bindless.h>
#include <sprawl/gpu/detail/instance.h>
#include <sprawl/gpu/detail/queue.h>

#include <optional>

struct VmaAllocator_T;

namespace sprawl::gpu::detail {

/// Charges VMA's own bookkeeping to a pool.
extern const VkAllocationCallbacks kHostAllocator;

/// The Vulkan objects behind a Device.
struct Context {
    ~Context();
    [[nodiscard]] Result<> open(const DeviceOptions& options);

    Instance instance;
    Adapter adapter;
    VkDevice device = VK_NULL_HANDLE;
    VmaAllocator_T* allocator = nullptr;
    std::optional<Bindless> bindless;
    std::optional<Queue> queue;
};

}  // namespace sprawl::gpu::detail
