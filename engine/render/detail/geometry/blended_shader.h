#pragma once

#include <sprawl/render/detail/geometry/blended_buffer.h>

namespace sprawl::render {

constexpr uint kRowsAClearingThread = 8;

struct ClearBlendedArgs {
    Ptr<const uint> used_tiles;
    Ptr<uint64> pixels;
    uint2 screen;
};

SL_COMPUTE(32, 4, 1) inline void clear_blended_tiles(const ClearBlendedArgs& args) {
    const uint2 first = uint2(thread_id().x, thread_id().y * kRowsAClearingThread);
    if (!is_inside(int2(first), args.screen) || !is_in_blended_tile(args.used_tiles, args.screen, first)) return;
    for (uint y = first.y; y < min(first.y + kRowsAClearingThread, args.screen.y); ++y) {
        for (uint layer = 0; layer < kBlendedLayers; ++layer) {
            args.pixels[(layer * args.screen.y + y) * args.screen.x + first.x] = uint64(0u);
        }
    }
}

}  // namespace sprawl::render
