// The visibility buffer: at each pixel, 32 bits of depth above a cluster's number and a triangle's index in it.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr uint kTriangleBits = 6;
static_assert(1u << kTriangleBits == format::kMaxClusterTriangles);

/// What a cluster's number stands for in this frame.
struct DrawnCluster {
    uint instance;
    uint cluster;
};

struct VisibleTriangle {
    float depth;  ///< 0 for the sky, where the rest is not set.
    uint cluster;
    uint triangle;
    uint slot;  ///< Of the instance.
    Ptr<const InstanceData> instance;
};

struct VisibilityBuffer {
    Ptr<const uint64> pixels;
    Ptr<const DrawnCluster> clusters;

    VisibleTriangle at(FramePtr frame, int2 pixel) const {
        const uint64 packed = pixels[uint(pixel.y) * frame->camera.view.size.x + uint(pixel.x)];
        const float depth = asfloat(uint(packed >> 32));
        if (depth == 0.0f) return {};
        const DrawnCluster drawn = clusters[uint(packed) >> kTriangleBits];
        return {depth, drawn.cluster, uint(packed) % format::kMaxClusterTriangles, drawn.instance,
                frame->scene.instances + drawn.instance};
    }
};

}  // namespace sprawl::render
