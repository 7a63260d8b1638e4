// The nearest and farthest depth of every cell up to 64 pixels, in one dispatch.
#pragma once

#include <sprawl/render/detail/reflections/frame.h>

namespace sprawl::render::ssr {

constexpr uint kTopLevel = 6;
constexpr float kNoSurface = 2.0f;

/// Of the pixels in a cell that are not sky. With none, 0 and kNoSurface.
struct alignas(8) DepthSpan {
    float nearest;
    float farthest;

    static DepthSpan of(float depth) { return depth > 0.0f ? DepthSpan{depth, depth} : DepthSpan{0.0f, kNoSurface}; }
    DepthSpan with(DepthSpan other) const { return {max(nearest, other.nearest), min(farthest, other.farthest)}; }
};

/// Level n has cells of 2^n pixels, from level 1 up. It is padded to whole top cells, so no edge is lost.
inline uint cell_index(uint2 top_cells, uint level, uint2 cell) {
    const uint before = (4096u - (4096u >> (2u * level - 2u))) / 3u;
    return top_cells.x * top_cells.y * before + cell.y * (top_cells.x << (kTopLevel - level)) + cell.x;
}
inline uint cell_count(uint2 top_cells) { return top_cells.x * top_cells.y * 1365u; }

struct PyramidArgs {
    Ptr<DepthSpan> cells;
    Texture2D<float> depth;
    uint2 size;
};

SL_SHARED DepthSpan lane_spans[256];

/// A group for each top cell, and a lane for each 4 x 4 pixels.
SL_COMPUTE(256, 1, 1) inline void build_depth_spans(const PyramidArgs& args) {
    const uint2 top_cells = cells_over(args.size, kTopLevel);
    const uint lane = local_index();
    const uint2 patch = uint2(group_id().xy) * 16u + unzip(lane);
    DepthSpan span = DepthSpan::of(0.0f);
    SL_UNROLL
    for (uint quad = 0; quad < 4u; ++quad) {
        const uint2 cell = patch * 2u + unzip(quad);
        DepthSpan of_quad = DepthSpan::of(0.0f);
        SL_UNROLL
        for (uint corner = 0; corner < 4u; ++corner) {
            const int2 pixel = int2(cell * 2u + unzip(corner));
            if (is_inside(pixel, args.size)) of_quad = of_quad.with(DepthSpan::of(args.depth.load(pixel)));
        }
        args.cells[cell_index(top_cells, 1u, cell)] = of_quad;
        span = span.with(of_quad);
    }
    for (uint level = 2u; level <= kTopLevel; ++level) {
        const uint lanes = 1u << (2u * (level - 2u));
        if (lane % lanes == 0u) {
            for (uint other = 1u; other < 4u && level > 2u; ++other) {
                const DepthSpan beside = lane_spans[lane + other * (lanes / 4u)];
                span = span.with(beside);
            }
            args.cells[cell_index(top_cells, level, patch >> (level - 2u))] = span;
            lane_spans[lane] = span;
        }
        group_barrier();
    }
}

}  // namespace sprawl::render::ssr
