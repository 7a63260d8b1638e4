#pragma once

#include <sprawl/ui_gpu/vulkan_list.h>

namespace sprawl::ui {

/// An image for movies to be drawn into and read back from, with no window and no renderer.
/// Threads: the main thread, or one that is no worker: read() waits. Ownership: the device outlives it.
class Canvas {
public:
    [[nodiscard]] static Result<Canvas> create(gpu::Device& device, uint2 size);

    /// Each scene starts from a clear background. It holds until the canvas is moved.
    [[nodiscard]] Target target() const { return {&image_, true}; }

    /// After all that has been submitted: rows from the top, in sRGB with straight alpha.
    [[nodiscard]] Result<> read(std::span<float4> pixels) const;

private:
    Canvas() = default;

    gpu::Device* device_ = nullptr;
    gpu::Image image_;
    gpu::Buffer copy_;
};

}  // namespace sprawl::ui
