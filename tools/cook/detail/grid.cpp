#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/grid.h>

namespace sprawl::cook::detail {
namespace {

// With less than both, a sector is not worth a read of its own.
constexpr std::uint64_t kFewNodes = 32;
constexpr std::uint64_t kLittleGeometry = 32_KiB;

/// The grid is lowered by this much, so that the ground runs through its cubes and not between them.
constexpr float kGridDrop = format::kCellMetres / 4;

struct Load {
    std::uint64_t nodes = 0;
    std::uint64_t geometry_bytes = 0;

    void add(const Item& item) {
        nodes += item.nodes;
        geometry_bytes += item.geometry_bytes;
    }
    /// How many sectors it would fill.
    [[nodiscard]] double sectors() const {
        return std::max(double(nodes) / format::kMaxSectorNodes, double(geometry_bytes) / kMaxSectorGeometry);
    }
};

void split(std::span<Item> items, std::vector<std::span<Item>>& runs) {
    Load whole;
    Aabb box;
    for (const Item& item : items) {
        whole.add(item);
        box.grow(item.centre);
    }
    if (whole.sectors() <= 1 || items.size() == 1) {
        std::ranges::sort(items, {}, &Item::index);
        return runs.push_back(items);
    }
    std::ranges::sort(
        items, {}, [axis = longest_axis(box)](const Item& item) { return std::pair{item.centre[axis], item.index}; });
    const double sector_count = std::ceil(whole.sectors());
    const double front_sectors = whole.sectors() * std::floor(sector_count / 2) / sector_count;
    std::size_t count = 0;
    for (Load front; count + 1 < items.size() && front.sectors() < front_sectors; ++count) front.add(items[count]);
    split(items.first(count), runs);
    split(items.subspan(count), runs);
}

}  // namespace

Cell Cell::of(float3 centre, float streaming_distance) {
    constexpr float kLastCell = (1 << format::kTopGridLevel) - 1;
    const int level = std::ilogb(clamp(streaming_distance / format::kCellMetres, 1.0f, kLastCell + 1));
    const float3 from_corner = centre + kWorldLimitMetres + float3(0, kGridDrop, 0);
    const uint3 place{clamp(from_corner / format::kCellMetres, 0.0f, kLastCell)};
    Cell cell;
    for (int bit = format::kTopGridLevel - 1; bit >= level; --bit) {
        cell = {cell.depth + 1,
                cell.code << 3 | (place.z >> bit & 1) << 2 | (place.x >> bit & 1) << 1 | (place.y >> bit & 1)};
    }
    return cell;
}

void hand_up(std::span<Item> items) {
    for (std::uint32_t depth = format::kTopGridLevel; depth > 0; --depth) {
        auto at_depth = items | std::views::filter([depth](const Item& item) { return item.cell.depth == depth; });
        std::unordered_map<std::uint32_t, Load> loads;
        for (const Item& item : at_depth) loads[item.cell.code].add(item);
        for (Item& item : at_depth) {
            const Load& load = loads[item.cell.code];
            if (load.nodes < kFewNodes && load.geometry_bytes < kLittleGeometry) item.cell = item.cell.parent();
        }
    }
}

std::vector<std::span<Item>> group_into_sectors(std::span<Item> items) {
    std::ranges::stable_sort(items, {}, &Item::cell);
    std::vector<std::span<Item>> runs;
    for (const auto cell :
         items | std::views::chunk_by([](const Item& a, const Item& b) { return a.cell == b.cell; })) {
        runs.emplace_back(cell);
    }
    std::vector<std::span<Item>> sectors;
    for (const std::span<Item> run : runs) split(run, sectors);
    return sectors;
}

}  // namespace sprawl::cook::detail
