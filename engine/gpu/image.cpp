#include <sprawl/core/assert.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/image.h>

#include <algorithm>
#include <utility>

namespace sprawl::gpu {
namespace {

using shader::Shape;

constexpr std::array kViewByShape{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D,
                                  VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_2D};

bool is_depth(const ImageDesc& desc) {
    return desc.format == VK_FORMAT_D32_SFLOAT || desc.format == VK_FORMAT_D16_UNORM;
}
std::uint32_t slices_of(const ImageDesc& desc) { return desc.shape == Shape::volume ? desc.layers : 1; }
std::uint32_t layers_of(const ImageDesc& desc) {
    return desc.shape == Shape::array || desc.shape == Shape::cube ? desc.layers : 1;
}

VkImageCreateInfo create_info(const Device& device, const ImageDesc& desc) {
    SPRAWL_CHECK(desc.shape != Shape::cube || (desc.layers == 6 && desc.size.x == desc.size.y),
                 "a cube has 6 square layers");
    SPRAWL_CHECK(desc.shape != Shape::flat || desc.layers == 1, "an image with layers needs a shape");
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc.is_writable) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc.is_target)
        usage |= is_depth(desc) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .flags = desc.shape == Shape::cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0u,
                           .imageType = desc.shape == Shape::volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                           .format = desc.format,
                           .extent = {desc.size.x, desc.size.y, slices_of(desc)},
                           .mipLevels = desc.mip_count,
                           .arrayLayers = layers_of(desc),
                           .samples = VkSampleCountFlagBits(desc.shape == Shape::multisampled ? desc.layers : 1),
                           .tiling = VK_IMAGE_TILING_OPTIMAL,
                           .usage = usage};
    // Sharing would cost a render target its compression on some devices.
    if (!desc.is_writable || desc.is_shared) device.context().adapter.share_among_queues(info);
    return info;
}

}  // namespace

MemoryNeeds Image::needs_of(const Device& device, const ImageDesc& desc) {
    const VkImageCreateInfo info = create_info(device, desc);
    const VkDeviceImageMemoryRequirements query{.sType = VK_STRUCTURE_TYPE_DEVICE_IMAGE_MEMORY_REQUIREMENTS,
                                                .pCreateInfo = &info};
    VkMemoryRequirements2 answer{.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    vkGetDeviceImageMemoryRequirements(device.context().device, &query, &answer);
    const VkMemoryRequirements& needs = answer.memoryRequirements;
    // An image may not share a page of this size with a buffer.
    const std::uint64_t page = device.context().adapter.properties.limits.bufferImageGranularity;
    return {(needs.size + page - 1) / page * page, std::max(needs.alignment, page), needs.memoryTypeBits};
}

Result<Image> Image::create(Device& device, memory::Pool& pool, const ImageDesc& desc) {
    DeviceMemory block = SPRAWL_TRY(DeviceMemory::allocate(device, pool, needs_of(device, desc), Placement::device));
    Image made = SPRAWL_TRY(place(device, desc, block, 0));
    made.memory_ = std::move(block);
    return made;
}

Result<Image> Image::create(Device& device, BufferHeap& heap, const ImageDesc& desc) {
    const MemoryNeeds needs = needs_of(device, desc);
    BufferHeap::Block block = SPRAWL_TRY(heap.allocate(needs.bytes, needs.alignment));
    Image made = SPRAWL_TRY(place(device, desc, block.memory(), block.range().offset));
    made.block_ = std::move(block);
    return made;
}

Result<Image> Image::place(Device& device, const ImageDesc& desc, const DeviceMemory& heap, std::uint64_t offset) {
    detail::Context& context = device.context();
    Image made;
    made.context_ = &context;
    made.desc_ = desc;
    const VkImageCreateInfo info = create_info(device, desc);
    SPRAWL_TRY(detail::checked(vkCreateImage(context.device, &info, nullptr, &made.image_), "make an image"));
    SPRAWL_TRY(heap.bind(made.image_, offset));
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = made.image_,
                                     .viewType = kViewByShape[std::to_underlying(desc.shape)],
                                     .format = desc.format,
                                     .subresourceRange = made.whole()};
    SPRAWL_TRY(detail::checked(vkCreateImageView(context.device, &view, nullptr, &made.view_), "make an image view"));
    made.index_ = SPRAWL_TRY(context.bindless->add(made.view_, desc.is_writable));
    return made;
}

VkImageSubresourceRange Image::whole() const {
    return {is_depth(desc_) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, desc_.mip_count, 0,
            layers_of(desc_)};
}

VkBufferImageCopy Image::region(std::uint32_t mip, std::uint64_t buffer_offset) const {
    const auto side = [mip](std::uint32_t largest) { return std::max(largest >> mip, 1u); };
    return {.bufferOffset = buffer_offset,
            .imageSubresource = {whole().aspectMask, mip, 0, layers_of(desc_)},
            .imageExtent = {side(desc_.size.x), side(desc_.size.y), side(slices_of(desc_))}};
}

Image::~Image() {
    if (context_ == nullptr) return;
    if (index_ != kNoIndex) context_->bindless->remove(index_);
    vkDestroyImageView(context_->device, view_, nullptr);
    vkDestroyImage(context_->device, image_, nullptr);
}

void Image::swap(Image& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(memory_, other.memory_);
    std::swap(block_, other.block_);
    std::swap(image_, other.image_);
    std::swap(view_, other.view_);
    std::swap(desc_, other.desc_);
    std::swap(index_, other.index_);
}

}  // namespace sprawl::gpu
