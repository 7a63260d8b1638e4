#pragma once

#include <sprawl/render/materials/materials.h>
#include <sprawl/render/renderer.h>

#include <array>
#include <span>

namespace sprawl::render {

/// What a frame has drawn, from which its layers are taken.
struct FrameImages {
    Visibility visibility;
    GBufferImages gbuffer;
    graph::Image<float3> radiance;
    graph::Image<float3> picture;
};

/// The buffers that layers are read back through.
class LayerCapture {
public:
    explicit LayerCapture(gpu::Device& device) : device_{device} {}

    /// Makes room for exactly these layers.
    [[nodiscard]] Result<> request(std::span<const Layer> layers, uint2 size, gpu::Frame& frame);
    void add_passes(const FrameContext& frame, const FrameImages& images) const;
    [[nodiscard]] LayerPixels read(Layer layer) const;

private:
    gpu::Device& device_;
    uint2 size_{};
    std::array<gpu::Buffer, kLayerCount> buffers_;
};

}  // namespace sprawl::render
