// Which nodes share a sector.
#pragma once

#include <sprawl/core/units.h>
#include <sprawl/format/sector.h>

#include <vector>

namespace sprawl::cook::detail {

/// More geometry than this could not be decoded and uploaded without a hitch.
constexpr std::size_t kMaxSectorGeometry = 2_MiB;

/// A cube of the grid. The order is that of the file: coarse levels first, and each along a Z-order curve.
struct Cell {
    std::uint32_t depth = 0;  ///< Levels below the top.
    std::uint32_t code = 0;   ///< Three bits for each, which say what eighth of the parent it is.

    /// The cell holding `centre`, at the level whose cubes are from half of `streaming_distance` to all of it.
    [[nodiscard]] static Cell of(float3 centre, float streaming_distance);
    [[nodiscard]] Cell parent() const { return {depth - 1, code >> 3}; }
    [[nodiscard]] std::uint32_t level() const { return format::kTopGridLevel - depth; }

    friend auto operator<=>(Cell, Cell) = default;
};

/// One node, or several that stay together.
struct Item {
    Cell cell;
    float3 centre;
    std::uint32_t nodes = 0;
    std::uint32_t geometry_bytes = 0;
    std::uint32_t index = 0;  ///< The caller's name for it.
};

/// Moves the items of nearly empty cells to their parents, and so on up.
void hand_up(std::span<Item> items);

/// Reorders the items into runs, each of one cell and within a sector's limits. Runs come in the order of the file,
/// and the items of one by index.
[[nodiscard]] std::vector<std::span<Item>> group_into_sectors(std::span<Item> items);

}  // namespace sprawl::cook::detail
