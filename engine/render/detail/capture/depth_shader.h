// Copies one level of the depth pyramid, for the CPU to read.
#pragma once

#include <sprawl/render/detail/geometry/depth_pyramid_shader.h>

namespace sprawl::render {

struct CoarseDepthArgs {
    Ptr<const DepthRange> pyramid;
    Ptr<float> farthest;
    uint first;
    uint count;
};

SL_COMPUTE(64, 1, 1) inline void copy_coarse_depth(const CoarseDepthArgs& args) {
    const uint cell = thread_id().x;
    if (cell < args.count) args.farthest[cell] = args.pyramid[args.first + cell].farthest;
}

}  // namespace sprawl::render
