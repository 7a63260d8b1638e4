#pragma once

#include <sprawl/format/sector.h>

namespace sprawl::format {

/// Ground seen from above, with north at the top, into which sectors' tiles are joined.
struct MapSheet {
    float2 corner{};  ///< The least x and z.
    float pixel_metres = 1;
    uint2 size{};
    std::span<std::uint8_t> kinds{};  ///< Rows of SurfaceKind, which start as `sky`.

    /// Where tiles overlap, the kind that usually lies higher shows, whatever their order. `side` is the sector's
    /// `minimap_pixels`.
    void paint(const MinimapTile& tile, std::uint32_t side) const;
};

}  // namespace sprawl::format
