#include <sprawl/gpu/detail/swapchain.h>
#include <sprawl/gpu/detail/vulkan_result.h>

#include <algorithm>
#include <span>

namespace sprawl::gpu::detail {
namespace {

void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    constexpr VkPipelineStageFlags2 kStages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .srcStageMask = kStages,
                                        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .dstStageMask = kStages,
                                        .dstAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .image = image,
                                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace

Swapchain::Swapchain(Context& context, VkSurfaceKHR surface, uint2 window_size)
    : context_{context}, surface_{surface}, window_size_{window_size} {}

Swapchain::~Swapchain() {
    for (const Copy& copy : copies_) {
        vkDestroySemaphore(context_.device, copy.acquired, nullptr);
        vkDestroyFence(context_.device, copy.done, nullptr);
    }
    vkDestroyCommandPool(context_.device, pool_, nullptr);
    vkDestroySwapchainKHR(context_.device, swapchain_, nullptr);
    for (VkSemaphore semaphore : copied_) vkDestroySemaphore(context_.device, semaphore, nullptr);
    vkDestroySurfaceKHR(context_.instance.handle(), surface_, nullptr);
}

Result<> Swapchain::choose_format() {
    const Adapter& adapter = context_.adapter;
    VkBool32 is_supported = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.family_of(QueueRole::main), surface_, &is_supported);
    std::array<VkSurfaceFormatKHR, 64> formats{};
    std::uint32_t count = is_supported == VK_TRUE ? formats.size() : 0;
    if (count > 0) vkGetPhysicalDeviceSurfaceFormatsKHR(adapter.handle, surface_, &count, formats.data());
    // The picture is already encoded, so an sRGB format would encode it twice.
    for (const VkSurfaceFormatKHR& format : std::span{formats}.first(count)) {
        if (format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM) {
            format_ = format;
            return {};
        }
    }
    return fail(ErrorCode::unsupported, adapter.properties.deviceName, " cannot draw to this display");
}

Result<VkSemaphore> Swapchain::make_semaphore() const {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    SPRAWL_TRY(checked(vkCreateSemaphore(context_.device, &info, nullptr, &semaphore), "make a semaphore"));
    return semaphore;
}

Result<> Swapchain::open() {
    SPRAWL_TRY(choose_format());
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       context_.adapter.family_of(QueueRole::main)};
    SPRAWL_TRY(checked(vkCreateCommandPool(context_.device, &pool, nullptr, &pool_), "make a command pool"));
    for (Copy& copy : copies_) {
        const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                                   VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT};
        SPRAWL_TRY(checked(vkAllocateCommandBuffers(context_.device, &commands, &copy.commands), "make commands"));
        SPRAWL_TRY(checked(vkCreateFence(context_.device, &fence, nullptr, &copy.done), "make a fence"));
        copy.acquired = SPRAWL_TRY(make_semaphore());
    }
    for (VkSemaphore& semaphore : copied_) semaphore = SPRAWL_TRY(make_semaphore());
    return {};
}

Result<> Swapchain::rebuild(VkQueue queue, uint2 window_size) {
    SPRAWL_TRY(checked(vkQueueWaitIdle(queue), "finish a frame"));
    VkSurfaceCapabilitiesKHR limits{};
    SPRAWL_TRY(checked(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_.adapter.handle, surface_, &limits),
                       "measure the window"));
    extent_ = {std::clamp(window_size.x, limits.minImageExtent.width, limits.maxImageExtent.width),
               std::clamp(window_size.y, limits.minImageExtent.height, limits.maxImageExtent.height)};
    is_stale_ = extent_.width == 0 || extent_.height == 0;
    if (is_stale_) return {};

    const std::uint32_t most_images = limits.maxImageCount == 0 ? kMaxImages : limits.maxImageCount;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = std::clamp(3u, limits.minImageCount, most_images),
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        // The lowest bit is "opaque" wherever that is offered.
        .compositeAlpha = VkCompositeAlphaFlagBitsKHR(limits.supportedCompositeAlpha & -limits.supportedCompositeAlpha),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_};
    VkSwapchainKHR made = VK_NULL_HANDLE;
    SPRAWL_TRY(checked(vkCreateSwapchainKHR(context_.device, &info, nullptr, &made), "make the window's images"));
    vkDestroySwapchainKHR(context_.device, std::exchange(swapchain_, made), nullptr);
    built_for_ = window_size;

    std::uint32_t count = 0;
    vkGetSwapchainImagesKHR(context_.device, swapchain_, &count, nullptr);
    if (count > kMaxImages) return fail(ErrorCode::unsupported, "the window has ", count, " images, which is too many");
    return checked(vkGetSwapchainImagesKHR(context_.device, swapchain_, &count, images_.data()), "list the images");
}

void Swapchain::record_copy(VkCommandBuffer commands, VkImage picture, uint2 picture_size, VkImage target) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    vkBeginCommandBuffer(commands, &begin);
    change_layout(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    constexpr VkImageSubresourceLayers kColour{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit region{kColour,
                             {{0, 0, 0}, {int(picture_size.x), int(picture_size.y), 1}},
                             kColour,
                             {{0, 0, 0}, {int(extent_.width), int(extent_.height), 1}}};
    vkCmdBlitImage(commands, picture, VK_IMAGE_LAYOUT_GENERAL, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region,
                   VK_FILTER_LINEAR);
    change_layout(commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    vkEndCommandBuffer(commands);
}

Result<> Swapchain::show(VkQueue queue, VkImage picture, uint2 picture_size) {
    const uint2 window_size = window_size_.load();
    if (window_size.x == 0 || window_size.y == 0) return {};
    if (is_stale_ || window_size != built_for_) SPRAWL_TRY(rebuild(queue, window_size));
    if (is_stale_) return {};

    const Copy& copy = copies_[copy_count_++ % copies_.size()];
    SPRAWL_TRY(checked(vkWaitForFences(context_.device, 1, &copy.done, VK_TRUE, UINT64_MAX), "finish a frame"));
    std::uint32_t index = 0;
    const VkResult acquired =
        vkAcquireNextImageKHR(context_.device, swapchain_, UINT64_MAX, copy.acquired, VK_NULL_HANDLE, &index);
    is_stale_ = acquired == VK_ERROR_OUT_OF_DATE_KHR;
    if (is_stale_) return {};
    SPRAWL_TRY(checked(acquired, "take an image of the window"));

    record_copy(copy.commands, picture, picture_size, images_[index]);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo submit{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &copy.acquired, &stage, 1, &copy.commands, 1, &copied_[index]};
    vkResetFences(context_.device, 1, &copy.done);
    SPRAWL_TRY(checked(vkQueueSubmit(queue, 1, &submit, copy.done), "copy to the window"));

    const VkPresentInfoKHR present{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &copied_[index], 1, &swapchain_, &index, nullptr};
    const VkResult presented = vkQueuePresentKHR(queue, &present);
    is_stale_ = presented == VK_ERROR_OUT_OF_DATE_KHR || presented == VK_SUBOPTIMAL_KHR;
    return is_stale_ ? Result<>{} : checked(presented, "show a frame");
}

}  // namespace sprawl::gpu::detail
