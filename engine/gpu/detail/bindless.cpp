#include <sprawl/gpu/detail/bindless.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/pools.h>

namespace sprawl::gpu::detail {
namespace {

constexpr std::uint32_t kTextureBinding = 0;
constexpr std::uint32_t kSamplerBinding = 1;
constexpr std::uint32_t kWritableBinding = 2;

/// Follows the numbering of shader/texture.h: three plain samplers, then an anisotropic one for each pair of wraps.
VkSamplerCreateInfo sampler_info(std::uint32_t index) {
    constexpr std::array kWraps{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    constexpr std::uint32_t kNearestClamp = 1;
    constexpr std::uint32_t kLinearRepeat = 2;
    constexpr std::uint32_t kFirstAnisotropic = 3;
    const bool is_anisotropic = index >= kFirstAnisotropic;
    const VkFilter filter = index == kNearestClamp ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode plain_wrap = kWraps[index == kLinearRepeat ? 0 : 1];
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter,
            .minFilter = filter,
            .mipmapMode = index == kNearestClamp ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
            .addressModeU = is_anisotropic ? kWraps[(index - kFirstAnisotropic) % 3] : plain_wrap,
            .addressModeV = is_anisotropic ? kWraps[(index - kFirstAnisotropic) / 3] : plain_wrap,
            .anisotropyEnable = is_anisotropic ? VK_TRUE : VK_FALSE,
            .maxAnisotropy = 8,
            .maxLod = VK_LOD_CLAMP_NONE};
}

}  // namespace

Bindless::Bindless(VkDevice device) : device_{device}, free_indices_{memory::pools::rendering} {
    free_indices_.reserve(kMaxImages);
    for (std::uint32_t index = kMaxImages; index-- > 0;) free_indices_.push_back(index);
}

Bindless::~Bindless() {
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyPipelineLayout(device_, pipeline_layout_, nullptr);
    vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
    for (VkSampler sampler : samplers_) vkDestroySampler(device_, sampler, nullptr);
}

Result<> Bindless::make_samplers() {
    for (std::uint32_t index = 0; index < kSamplerCount; ++index) {
        const VkSamplerCreateInfo info = sampler_info(index);
        SPRAWL_TRY(checked(vkCreateSampler(device_, &info, nullptr, &samplers_[index]), "make a sampler"));
    }
    return {};
}

Result<> Bindless::make_layouts() {
    const std::array<VkDescriptorSetLayoutBinding, 3> bindings{{
        {kTextureBinding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kMaxImages, VK_SHADER_STAGE_ALL, nullptr},
        {kSamplerBinding, VK_DESCRIPTOR_TYPE_SAMPLER, kSamplerCount, VK_SHADER_STAGE_ALL, samplers_.data()},
        {kWritableBinding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kMaxImages, VK_SHADER_STAGE_ALL, nullptr},
    }};
    constexpr VkDescriptorBindingFlags kChanging = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                                   VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                                   VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    const std::array<VkDescriptorBindingFlags, 3> flags{kChanging, 0, kChanging};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, flags.size(), flags.data()};
    const VkDescriptorSetLayoutCreateInfo set_info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags_info,
                                                   VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
                                                   bindings.size(), bindings.data()};
    SPRAWL_TRY(checked(vkCreateDescriptorSetLayout(device_, &set_info, nullptr, &set_layout_), "lay out descriptors"));

    const VkPushConstantRange arguments{VK_SHADER_STAGE_ALL, 0, kPushConstantBytes};
    const VkPipelineLayoutCreateInfo pipeline_info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                   .setLayoutCount = 1,
                                                   .pSetLayouts = &set_layout_,
                                                   .pushConstantRangeCount = 1,
                                                   .pPushConstantRanges = &arguments};
    return checked(vkCreatePipelineLayout(device_, &pipeline_info, nullptr, &pipeline_layout_), "lay out pipelines");
}

Result<> Bindless::open() {
    SPRAWL_TRY(make_samplers());
    SPRAWL_TRY(make_layouts());
    const std::array<VkDescriptorPoolSize, 3> sizes{{{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kMaxImages},
                                                     {VK_DESCRIPTOR_TYPE_SAMPLER, kSamplerCount},
                                                     {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kMaxImages}}};
    const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                               .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                               .maxSets = 1,
                                               .poolSizeCount = sizes.size(),
                                               .pPoolSizes = sizes.data()};
    SPRAWL_TRY(checked(vkCreateDescriptorPool(device_, &pool_info, nullptr, &pool_), "make a descriptor pool"));
    const VkDescriptorSetAllocateInfo set_info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool_, 1,
                                               &set_layout_};
    return checked(vkAllocateDescriptorSets(device_, &set_info, &set_), "make the descriptor set");
}

Result<std::uint32_t> Bindless::add(VkImageView view, bool is_writable) {
    const std::scoped_lock lock{mutex_};
    if (free_indices_.empty()) return fail(ErrorCode::full, "more than ", kMaxImages, " images are loaded at once");
    const std::uint32_t index = free_indices_.back();
    free_indices_.pop_back();

    const VkDescriptorImageInfo image{VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_GENERAL};
    const auto write = [&](std::uint32_t binding, VkDescriptorType type) {
        return VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                    .dstSet = set_,
                                    .dstBinding = binding,
                                    .dstArrayElement = index,
                                    .descriptorCount = 1,
                                    .descriptorType = type,
                                    .pImageInfo = &image};
    };
    const std::array writes{write(kTextureBinding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE),
                            write(kWritableBinding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)};
    vkUpdateDescriptorSets(device_, is_writable ? 2 : 1, writes.data(), 0, nullptr);
    return index;
}

void Bindless::remove(std::uint32_t index) {
    const std::scoped_lock lock{mutex_};
    free_indices_.push_back(index);
}

}  // namespace sprawl::gpu::detail
