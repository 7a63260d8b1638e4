#pragma once

#include <sprawl/render/detail/geometry/tile_fill.h>

namespace sprawl::test {

struct CrowdingArgs {
    render::LargeTriangles large;
    int2 crowd_size;  ///< In pixels.
    uint crowd;
    Ptr<uint> listed;  ///< How many of the crowd, and whether the triangle after them.
};

inline uint list_corner(const render::LargeTriangles& large, int2 size) {
    render::ScreenTriangle triangle{};
    triangle.snapped = {int2(0), int2(size.x, 0) << render::kSubPixelBits, int2(0, size.y) << render::kSubPixelBits,
                        int2(0), size - 1};
    return render::defer(large, triangle, render::Cutout{}) ? 1u : 0u;
}

SL_COMPUTE(1, 1, 1) inline void crowd_the_list(const CrowdingArgs& args) {
    for (uint index = 0; index < args.crowd; ++index) args.listed[0] += list_corner(args.large, args.crowd_size);
    args.listed[1] = list_corner(args.large, int2(512));
}

}  // namespace sprawl::test
