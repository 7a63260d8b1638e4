#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/capture/layer_capture.h>
#include <sprawl/render/detail/capture/layer_shader.h>
#include <sprawl/render/detail/frame_resources.h>

#include <algorithm>
#include <utility>

namespace sprawl::render {

Result<> LayerCapture::request(gpu::Device& device, std::span<const Layer> layers, uint2 size, gpu::Frame& frame) {
    size_ = size;
    for (uint index = 0; index < kLayerCount; ++index) {
        const Layer layer{index};
        const std::size_t values =
            std::ranges::contains(layers, layer) ? std::size_t{size.x} * size.y * channels_of(layer) : 0;
        if (values * sizeof(float) == buffers_[index].range().bytes) continue;
        frame.retire(std::move(buffers_[index]));
        if (values == 0) continue;
        buffers_[index] = SPRAWL_TRY(gpu::Buffer::create(device, memory::pools::gpu_render_targets,
                                                         values * sizeof(float), gpu::Placement::readback));
    }
    return {};
}

void LayerCapture::add_passes(const FrameContext& frame, const FrameResources& resources) const {
    for (uint index = 0; index < kLayerCount; ++index) {
        if (buffers_[index].range().bytes == 0) continue;
        const auto values = frame.graph.import <float>(kLayerNames[index], buffers_[index].range());
        graph::Pass pass = frame.graph.pass("capture");
        LayerArgs args{.values = pass.write(values), .size = size_, .layer = Layer{index}};
        // What a capture reads stays alive to the end of the frame, and so shares no memory.
        if (args.layer == Layer::color) {
            args.picture = pass.read(resources.picture);
        } else {
            args.frame = pass.read(frame.constants);
            args.visibility = resources.geometry.visibility.read(pass);
            args.reflected = resources.reflections.read(pass);
            args.gbuffer = read_gbuffer(pass, resources.surfaces.gbuffer);
            args.radiance = pass.read(resources.radiance);
            args.radiance_size = resources.radiance.size;
        }
        pass.dispatch_over<write_layer>(size_, args);
    }
}

LayerPixels LayerCapture::read(Layer layer) const {
    const gpu::BufferRange& range = buffers_[std::to_underlying(layer)].range();
    SPRAWL_CHECK(range.bytes > 0, "the last frame did not ask for this layer");
    return {size_, channels_of(layer), {reinterpret_cast<const float*>(range.host), range.bytes / sizeof(float)}};
}

}  // namespace sprawl::render
