#pragma once

#include <sprawl/core/result.h>
#include <sprawl/memory/containers.h>

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <mutex>

namespace sprawl::gpu::detail {

/// The one descriptor set that every shader has, and the layout of those that bind nothing else.
/// Threads: any job.
class Bindless {
public:
    static constexpr std::uint32_t kMaxImages = 16384;
    static constexpr std::uint32_t kSamplerCount = 12;
    static constexpr std::uint32_t kPushConstantBytes = 128;

    explicit Bindless(VkDevice device);
    Bindless(const Bindless&) = delete;
    Bindless& operator=(const Bindless&) = delete;
    ~Bindless();
    [[nodiscard]] Result<> open();

    [[nodiscard]] Result<std::uint32_t> add(VkImageView view, bool is_writable);
    void remove(std::uint32_t index);

    [[nodiscard]] VkDescriptorSet set() const { return set_; }
    [[nodiscard]] VkDescriptorSetLayout set_layout() const { return set_layout_; }
    [[nodiscard]] VkSampler sampler(std::uint32_t index) const { return samplers_[index]; }
    [[nodiscard]] VkPipelineLayout pipeline_layout() const { return pipeline_layout_; }

private:
    [[nodiscard]] Result<> make_samplers();
    [[nodiscard]] Result<> make_layouts();

    VkDevice device_;
    std::array<VkSampler, kSamplerCount> samplers_{};
    VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
    VkPipelineLayout pipeline_layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;

    std::mutex mutex_;
    Vector<std::uint32_t> free_indices_;
};

}  // namespace sprawl::gpu::detail
