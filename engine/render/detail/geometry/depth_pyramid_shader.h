// The farthest and nearest depth of each cell of the screen, at cell sizes from 4 to 256 pixels.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

struct DepthRange {
    float farthest;
    float nearest;
};

constexpr uint kPyramidLevels = 7;
constexpr uint kFirstCellShift = 2;
constexpr uint kTopCellPixels = 1u << (kFirstCellShift + kPyramidLevels - 1u);

/// The levels lie one after another in a buffer. The screen is padded to whole top cells, so each level halves exactly.
struct PyramidLayout {
    uint2 first_size;

    uint2 size(uint level) const { return first_size >> level; }
    uint start(uint level) const {
        const uint first_cells = first_size.x * first_size.y;
        return (first_cells - (first_cells >> (2u * level))) / 3u * 4u;
    }
    uint index(uint level, uint2 cell) const { return start(level) + cell.y * (first_size.x >> level) + cell.x; }
    uint cell_count() const { return index(kPyramidLevels - 1u, uint2(0u, size(kPyramidLevels - 1u).y)); }
};

inline PyramidLayout pyramid_layout(uint2 screen) {
    return {((screen + (kTopCellPixels - 1u)) / kTopCellPixels) << (kPyramidLevels - 1u)};
}

/// Whether all that is drawn from pixel `low` to pixel `high` is nearer than `depth`.
inline bool is_hidden(Ptr<const DepthRange> pyramid, uint2 screen, uint2 low, uint2 high, float depth) {
    // The level at which the rectangle spans at most four cells, or five where it straddles.
    const uint span_shift = first_bit_high(max(max_lane(high - low), 1u)) + 1u;
    const uint shift = clamp(span_shift, kFirstCellShift + 2u, kFirstCellShift + kPyramidLevels + 1u) - 2u;
    const PyramidLayout layout = pyramid_layout(screen);
    for (uint y = low.y >> shift; y <= high.y >> shift; ++y) {
        const uint row = layout.index(shift - kFirstCellShift, uint2(0u, y));
        for (uint x = low.x >> shift; x <= high.x >> shift; ++x) {
            if (pyramid[row + x].farthest <= depth) return false;
        }
    }
    return true;
}

constexpr float kInFrontOfAll = 2.0f;

inline DepthRange no_depths() { return {kInFrontOfAll, 0.0f}; }
inline DepthRange merge(DepthRange one, DepthRange other) {
    return {min(one.farthest, other.farthest), max(one.nearest, other.nearest)};
}

struct PyramidBaseArgs {
    Ptr<const uint64> visibility;
    Ptr<DepthRange> pyramid;
    uint2 screen;
};

SL_COMPUTE(8, 8, 1) inline void build_pyramid_base(const PyramidBaseArgs& args) {
    const uint2 cell = thread_id().xy;
    const uint2 first = cell << kFirstCellShift;
    const uint2 end = min(first + (1u << kFirstCellShift), args.screen);
    DepthRange range = no_depths();
    for (uint y = first.y; y < end.y; ++y) {
        for (uint x = first.x; x < end.x; ++x) {
            const float depth = asfloat(uint(args.visibility[y * args.screen.x + x] >> 32));
            range = merge(range, DepthRange{depth, depth});
        }
    }
    args.pyramid[pyramid_layout(args.screen).index(0u, cell)] = range;
}

struct PyramidReduceArgs {
    Ptr<DepthRange> pyramid;
    PyramidLayout layout;
};

constexpr uint kReducingSide = 1u << (kPyramidLevels - 3u);
SL_SHARED DepthRange reduced_ranges[kReducingSide * kReducingSide];

/// Makes all the other levels from the first. One thread for each cell of level 2, and so a group for each top cell.
SL_COMPUTE(kReducingSide, kReducingSide, 1) inline void reduce_pyramid(const PyramidReduceArgs& args) {
    const uint2 cell = thread_id().xy;
    DepthRange whole = no_depths();
    for (uint quarter = 0; quarter < 4u; ++quarter) {
        const uint2 child = cell * 2u + uint2(quarter & 1u, quarter >> 1);
        DepthRange part = no_depths();
        for (uint corner = 0; corner < 4u; ++corner) {
            part = merge(part, args.pyramid[args.layout.index(0u, child * 2u + uint2(corner & 1u, corner >> 1))]);
        }
        args.pyramid[args.layout.index(1u, child)] = part;
        whole = merge(whole, part);
    }
    args.pyramid[args.layout.index(2u, cell)] = whole;

    const uint own = local_index();
    reduced_ranges[own] = whole;
    for (uint shift = 1; shift + 2u < kPyramidLevels; ++shift) {
        group_barrier();
        const uint step = 1u << (shift - 1u);
        if ((cell.x | cell.y) % (2u * step) == 0u) {
            const uint below = own + step * kReducingSide;
            whole = merge(merge(whole, reduced_ranges[own + step]),
                          merge(reduced_ranges[below], reduced_ranges[below + step]));
            reduced_ranges[own] = whole;
            args.pyramid[args.layout.index(shift + 2u, cell >> shift)] = whole;
        }
    }
}

}  // namespace sprawl::render
