// Which nodes share a sector.
#pragma once

#include <sprawl/core/units.h>
#include <sprawl/format/sector.h>
#include <sprawl/prefab/skyline.h>

#include <vector>

namespace sprawl::cook::detail {

/// More geometry than this could not be decoded and uploaded without a hitch,
constexpr std::size_t kMaxSectorGeometry = 2_MiB;
/// nor more nodes than this attached in one frame.
constexpr std::uint32_t kMaxSkylineNodes = 2048;

/// Each has a grid of its own. The order is that of the file.
enum class Layer : std::uint32_t { far_proxies, near_proxies, skyline, exterior, interior, quest };

/// The skyline's nodes are tier 0, and each further tier stands in for the one before.
struct SkylineTier {
    Layer layer;
    std::uint32_t level;  ///< Of its cells, which have no top or bottom.
    float distance;       ///< Within which its sectors are attached.
    float error;          ///< About a pixel where the tier before gives way to it.
    float position_step;
};
constexpr std::array<SkylineTier, 3> kSkylineTiers{
    {{Layer::skyline, 2, prefab::kSkylineNodeDistance, 0, 0},
     {Layer::near_proxies, 3, prefab::kFineProxyDistance, prefab::kFineProxyError, 1.0f / 16},
     {Layer::far_proxies, 5, prefab::kCoarseProxyDistance, prefab::kCoarseProxyError, 1.0f / 4}}};

/// A cube of a grid. The order is that of the file: coarse levels first, and each along a Z-order curve.
struct Cell {
    Layer layer = Layer::exterior;
    std::uint32_t depth = 0;  ///< Levels below the top.
    std::uint32_t code = 0;   ///< Three bits for each, which say what eighth of the parent it is. Or a quest's index.

    /// The cell holding `centre`, at the level whose cubes are from half of `streaming_distance` to all of it.
    [[nodiscard]] static Cell of(Layer layer, float3 centre, float streaming_distance);
    [[nodiscard]] static Cell of_skyline(float3 centre);
    /// Where the proxies of a skyline cell's sectors go.
    [[nodiscard]] Cell of_proxy() const;

    [[nodiscard]] Cell parent() const { return {layer, depth - 1, code >> 3}; }
    [[nodiscard]] std::uint32_t level() const { return format::kTopGridLevel - depth; }
    [[nodiscard]] bool is_skyline() const { return layer <= Layer::skyline; }
    [[nodiscard]] std::uint32_t tier() const {
        return is_skyline() ? std::to_underlying(Layer::skyline) - std::to_underlying(layer) : 0;
    }

    friend auto operator<=>(Cell, Cell) = default;
};

/// What counts against a sector's limits.
struct Load {
    std::uint64_t nodes = 0;
    std::uint64_t bytes = 0;        ///< Of its own meshes and its properties.
    std::uint64_t proxy_bytes = 0;  ///< An estimate, for the next tier.

    void add(const Load& other) {
        nodes += other.nodes;
        bytes += other.bytes;
        proxy_bytes += other.proxy_bytes;
    }
};

/// One node, or several that stay together.
struct Item {
    Cell cell;
    float3 centre;
    Load load;
    std::size_t index = 0;  ///< The caller's name for it.
    bool has_ground = false;
};

/// Moves the items of nearly empty cells to their parents, and so on up. The skyline's stay.
void hand_up(std::span<Item> items);

/// Reorders the items into runs, each of one cell and within a sector's limits, but that a quest is never cut. Runs
/// come in the order of the file, and the items of one by index.
[[nodiscard]] std::vector<std::span<Item>> group_into_sectors(std::span<Item> items);

}  // namespace sprawl::cook::detail
