#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/gpu/pipeline.h>

#include <utility>

namespace sprawl::gpu::detail {

/// Owns a pipeline. The GPU must have finished with it before it is destroyed.
struct MadePipeline {
    MadePipeline() = default;
    explicit MadePipeline(VkDevice on) : device{on} {}
    MadePipeline(MadePipeline&& other) noexcept { swap(other); }
    MadePipeline& operator=(MadePipeline other) noexcept {
        swap(other);
        return *this;
    }
    ~MadePipeline() {
        if (device == VK_NULL_HANDLE) return;
        vkDestroyPipeline(device, handle, nullptr);
        vkDestroyPipelineLayout(device, layout, nullptr);
        vkDestroyDescriptorSetLayout(device, resources, nullptr);
    }

    void swap(MadePipeline& other) noexcept {
        std::swap(device, other.device);
        std::swap(handle, other.handle);
        std::swap(layout, other.layout);
        std::swap(resources, other.resources);
        std::swap(ray_table, other.ray_table);
    }

    [[nodiscard]] Pipeline get() const { return {handle, ray_table.range().address, layout}; }

    VkDevice device = VK_NULL_HANDLE;
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;  ///< Null, as is the next, unless it binds resources.
    VkDescriptorSetLayout resources = VK_NULL_HANDLE;
    Buffer ray_table;  ///< One record each for generation, a miss and a hit.
};

}  // namespace sprawl::gpu::detail
