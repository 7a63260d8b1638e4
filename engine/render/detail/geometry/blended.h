#pragma once

#include <sprawl/render/detail/geometry/blended_buffer.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

/// It has no buffers if none of the scene's materials is blended.
struct BlendedLayers {
    graph::Buffer<uint64> pixels;
    graph::Buffer<DrawnCluster> clusters;
    graph::Buffer<uint> used_tiles;

    [[nodiscard]] BlendedBuffer read(graph::Pass& pass) const {
        return {{pass.read(pixels), pass.read(clusters)}, pass.read(used_tiles)};
    }
};

}  // namespace sprawl::render
