#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/render/frame_context.h>
#include <sprawl/render/renderer.h>

#include <array>
#include <span>

namespace sprawl::render {

/// The buffers that layers are read back through.
class LayerCapture {
public:
    /// Makes room for exactly these layers.
    [[nodiscard]] Result<> request(gpu::Device& device, std::span<const Layer> layers, uint2 size, gpu::Frame& frame);
    void add_passes(const FrameContext& frame, const FrameResources& resources) const;
    [[nodiscard]] LayerPixels read(Layer layer) const;

private:
    uint2 size_{};
    std::array<gpu::Buffer, kLayerCount> buffers_;
};

}  // namespace sprawl::render
