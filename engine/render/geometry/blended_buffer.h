// The nearest blended triangles in front of what is opaque.
#pragma once

#include <sprawl/render/geometry/visible_triangle.h>

namespace sprawl::render {

constexpr uint kBlendedLayers = 2;
constexpr uint kBlendedTileShift = 4;

inline uint2 blended_tiles_over(uint2 screen) {
    return (screen + ((1u << kBlendedTileShift) - 1u)) >> kBlendedTileShift;
}
inline uint blended_tile_of(uint2 screen, uint2 pixel) {
    return (pixel.y >> kBlendedTileShift) * blended_tiles_over(screen).x + (pixel.x >> kBlendedTileShift);
}

struct BlendedBuffer {
    VisibilityBuffer layers;     ///< Whole screens, one after another.
    Ptr<const uint> used_tiles;  ///< The pixels of a tile that has 0 here are undefined.

    /// Layer 0 is the nearest. The depth is 0 where there is no such layer.
    VisibleTriangle at(FramePtr frame, int2 pixel, uint layer) const {
        const uint2 screen = frame->camera.view.size;
        if (used_tiles[blended_tile_of(screen, uint2(pixel))] == 0u) return {};
        return layers.at(frame, pixel + int2(0, int(layer * screen.y)));
    }
};

}  // namespace sprawl::render
