#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/math/vector.h>
#include <sprawl/memory/containers.h>

#include <array>
#include <atomic>

namespace sprawl::gpu::detail {

/// A window's surface and its images, made again whenever the window changes.
/// Threads: resize() from any; show() from the submit thread alone.
class Swapchain {
public:
    Swapchain(Context& context, VkSurfaceKHR surface, uint2 window_size);
    ~Swapchain();
    [[nodiscard]] Result<> open();

    void resize(uint2 window_size) { window_size_.store(window_size); }
    /// `picture` holds sRGB-encoded colour in the general layout.
    [[nodiscard]] Result<> show(VkQueue queue, VkImage picture, uint2 picture_size);

private:
    static constexpr std::size_t kMaxImages = 16;

    /// What one copy to the window needs until the GPU has done it.
    struct Copy {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VkSemaphore acquired = VK_NULL_HANDLE;
        VkFence done = VK_NULL_HANDLE;
    };

    [[nodiscard]] Result<> choose_format();
    [[nodiscard]] Result<VkSemaphore> make_semaphore() const;
    [[nodiscard]] Result<> rebuild(VkQueue queue, uint2 window_size);
    void record_copy(VkCommandBuffer commands, VkImage picture, uint2 picture_size, VkImage target) const;

    Context& context_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_{};
    std::atomic<uint2> window_size_;
    uint2 built_for_{};
    bool is_stale_ = true;

    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    VkExtent2D extent_{};
    std::array<VkImage, kMaxImages> images_{};
    std::array<VkSemaphore, kMaxImages>
        copied_{};  ///< One for each image, since a present gives no sign that it ended.
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::array<Copy, 2> copies_{};
    std::size_t copy_count_ = 0;
};

}  // namespace sprawl::gpu::detail
