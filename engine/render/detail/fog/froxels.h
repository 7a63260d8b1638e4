// The fog's volume: cells of the screen in the nearer slices of the light clusters, side by side in one image.
#pragma once

#include <sprawl/render/detail/common/clusters.h>

namespace sprawl::render {

constexpr uint2 kFogAtlas = uint2(8u, 6u);
constexpr uint kFogSlices = kFogAtlas.x * kFogAtlas.y;

struct FroxelGrid {
    uint2 cells;
    uint shift;  ///< From cells to pixels.

    uint2 atlas_size() const { return cells * kFogAtlas; }
    int2 texel(uint2 cell, uint slice) const {
        return int2(uint2(slice % kFogAtlas.x, slice / kFogAtlas.x) * cells + cell);
    }
    float2 cell_at(float2 pixel) const { return pixel / float(1u << shift); }

    /// Trilinear. Cells have their centres on halves, and slices on whole numbers.
    template <class Texel>
    Texel sample(Texture2D<Texel> volume, float2 cell, float slice) const {
        const float2 inside = clamp(cell, float2(0.5f), float2(cells) - 0.5f);
        const float held = clamp(slice, 0.0f, float(kFogSlices - 1u) - 1e-3f);
        const float2 size = float2(atlas_size());
        return lerp(volume.sample(kLinearClamp, (float2(texel(uint2(0u), uint(held))) + inside) / size),
                    volume.sample(kLinearClamp, (float2(texel(uint2(0u), uint(held) + 1u)) + inside) / size),
                    frac(held));
    }
};

inline FroxelGrid froxel_grid(uint2 screen, uint shift) { return {cells_over(screen, shift), shift}; }

}  // namespace sprawl::render
