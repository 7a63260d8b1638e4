// The lights near any point round the eye, in view or not: a list for each cell of a level grid.
#pragma once

#include <sprawl/render/detail/common/clusters.h>

namespace sprawl::render {

constexpr uint kGridSide = 64;
constexpr float kGridCellMetres = 10.0f;
constexpr uint kGridCellWords = 64;  ///< A count, then slots.

inline int2 grid_cell_at(float2 xz) { return int2(floor(xz / kGridCellMetres + 0.5f * float(kGridSide))); }

struct LightGrid {
    Ptr<const VisibleLight> lights;  ///< By slot.
    Ptr<const uint> cells;

    /// Null beyond the grid.
    Ptr<const uint> list_at(float3 position) const {
        const int2 cell = grid_cell_at(position.xz);
        if (!is_inside(cell, uint2(kGridSide))) return {};
        return cells + (uint(cell.y) * kGridSide + uint(cell.x)) * kGridCellWords;
    }
};

}  // namespace sprawl::render
