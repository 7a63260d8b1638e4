// The nearest blended triangles in front of what is opaque.
#pragma once

#include <sprawl/render/detail/geometry/visible_triangle.h>

namespace sprawl::render {

constexpr uint kBlendedLayers = 2;

/// A bit for each tile of the screen says whether a blended cluster may cover it. Only those tiles are cleared or read.
constexpr uint kBlendedTileShift = 5;
constexpr uint kBlendedWordShift = kBlendedTileShift + 5u;

inline uint blended_word_of(uint2 screen, uint2 pixel) {
    return (pixel.y >> kBlendedTileShift) * ((screen.x >> kBlendedWordShift) + 1u) + (pixel.x >> kBlendedWordShift);
}

inline bool is_in_blended_tile(Ptr<const uint> used_tiles, uint2 screen, uint2 pixel) {
    return ((used_tiles[blended_word_of(screen, pixel)] >> ((pixel.x >> kBlendedTileShift) % 32u)) & 1u) != 0u;
}

inline void use_blended_tiles(Ptr<uint> used_tiles, uint2 screen, uint2 low, uint2 high) {
    const uint2 first = low >> kBlendedTileShift;
    const uint2 last = high >> kBlendedTileShift;
    for (uint x = first.x; x <= last.x; x = (x | 31u) + 1u) {
        const uint bits = (~0u << (x % 32u)) & (~0u >> (31u - min(last.x, x | 31u) % 32u));
        for (uint y = first.y; y <= last.y; ++y) {
            atomic_or(used_tiles[blended_word_of(screen, uint2(x, y) << kBlendedTileShift)], bits);
        }
    }
}

struct BlendedBuffer {
    VisibilityBuffer layers;  ///< Whole screens, one after another.
    Ptr<const uint> used_tiles;

    /// Layer 0 is the nearest. The depth is 0 where there is no such layer.
    VisibleTriangle at(FramePtr frame, int2 pixel, uint layer) const {
        const uint2 screen = frame->camera.view.size;
        if (!is_in_blended_tile(used_tiles, screen, uint2(pixel))) return {};
        return layers.at(frame, pixel + int2(0, int(layer * screen.y)));
    }
};

}  // namespace sprawl::render
