#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/queue_role.h>
#include <sprawl/memory/containers.h>

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <utility>

namespace sprawl::gpu::detail {

/// A physical device that has all the engine needs.
struct Adapter {
    [[nodiscard]] std::uint32_t family_of(QueueRole role) const { return family_by_role[std::to_underlying(role)]; }

    /// Lets every queue use the buffer or image that `info` describes, with no transfer of ownership.
    void share_among_queues(auto& info) const {
        if (families.size() == 1) return;
        info.sharingMode = VK_SHARING_MODE_CONCURRENT;
        info.queueFamilyIndexCount = static_cast<std::uint32_t>(families.size());
        info.pQueueFamilyIndices = families.data();
    }

    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::array<std::uint32_t, kQueueRoles> family_by_role{};
    StaticVector<std::uint32_t, kQueueRoles> families;  ///< The same, each once.
};

[[nodiscard]] Result<Adapter> choose_adapter(VkInstance instance, bool must_present);
[[nodiscard]] bool has_ray_tracing(const Adapter& adapter);
[[nodiscard]] Result<VkDevice> open_adapter(const Adapter& adapter, bool must_present, bool traces_rays);

}  // namespace sprawl::gpu::detail
