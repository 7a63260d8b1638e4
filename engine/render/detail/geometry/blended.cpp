#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/geometry/blended_shader.h>

namespace sprawl::render {

void add_blended_geometry(const FrameContext& frame, FrameResources& resources) {
    if (frame.data.scene.has_blended == 0) return;
    const CameraCulling& culling = resources.geometry.culling;
    const uint2 size = frame.size();
    const BlendedLayers layers{frame.graph.buffer<uint64>("blended layers", kBlendedLayers * size.x * size.y),
                               resources.geometry.visibility.clusters, culling.blended_tiles};
    graph::Pass clear = frame.graph.pass("blended");
    clear.dispatch_over<clear_blended_tiles>(uint2(size.x, size.y / kRowsAClearingThread + 1),
                                             {clear.read(layers.used_tiles), clear.write(layers.pixels), size});
    add_blended_raster(frame, culling.blended, resources.surfaces.gbuffer.depth, layers.pixels);
    resources.geometry.blended = layers;
}

}  // namespace sprawl::render
