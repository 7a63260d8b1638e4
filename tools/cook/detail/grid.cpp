#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/grid.h>

namespace sprawl::cook::detail {
namespace {

// With less than both, a sector is not worth a read of its own.
constexpr std::uint64_t kFewNodes = 128;
constexpr std::uint64_t kFewBytes = 64_KiB;

/// The grid is lowered by this share of its smallest cube, so that the ground runs through cubes and not between them.
constexpr float kGridDrop = 0.25f;

/// Puts two zeros after each of ten bits.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

Cell cell_at(Layer layer, float3 centre, float smallest_cube, std::uint32_t level) {
    const float3 from_corner = (centre + kWorldLimitMetres) / smallest_cube + float3(0, kGridDrop, 0);
    const uint3 place{clamp(from_corner, 0.0f, 2 * kWorldLimitMetres / smallest_cube - 1)};
    const std::uint32_t code = spread_bits(place.z) << 2 | spread_bits(place.x) << 1 | spread_bits(place.y);
    return {layer, format::kTopGridLevel - level, code >> 3 * level};
}

double sectors_filled(const Load& load, Cell cell) {
    return std::max(double(load.nodes) / (cell.is_skyline() ? kMaxSkylineNodes : format::kMaxSectorNodes),
                    double(std::max(load.bytes, load.proxy_bytes)) / kMaxSectorGeometry);
}

void split(std::span<Item> items, std::vector<std::span<Item>>& runs) {
    const Cell cell = items[0].cell;
    Load load;
    Aabb box;
    for (const Item& item : items) {
        load.add(item.load);
        box.grow(item.centre * float3(1, cell.is_skyline() ? 0 : 1, 1));
    }
    const double filled = sectors_filled(load, cell);
    if (filled <= 1 || items.size() == 1 || cell.layer == Layer::quest) {
        if (!std::ranges::is_sorted(items, {}, &Item::index)) std::ranges::sort(items, {}, &Item::index);
        return runs.push_back(items);
    }
    // One node's proxy may stand for all the ground of its cell, so the ground has to be swapped as one.
    if (cell.layer == Layer::skyline) {
        const std::span<Item> above{std::ranges::partition(items, &Item::has_ground)};
        if (!above.empty() && above.size() < items.size()) {
            split(items.first(items.size() - above.size()), runs);
            return split(above, runs);
        }
    }
    std::ranges::sort(
        items, {}, [axis = longest_axis(box)](const Item& item) { return std::pair{item.centre[axis], item.index}; });
    const double front_share = std::floor(std::ceil(filled) / 2) / std::ceil(filled);
    std::size_t count = 0;
    for (Load front; count + 1 < items.size() && sectors_filled(front, cell) < filled * front_share; ++count) {
        front.add(items[count].load);
    }
    split(items.first(count), runs);
    split(items.subspan(count), runs);
}

struct CellHash {
    std::size_t operator()(Cell cell) const {
        return std::size_t{cell.code} << 8 | cell.depth << 4 | std::to_underlying(cell.layer);
    }
};
template <class T>
using CellMap = boost::unordered_flat_map<Cell, T, CellHash>;

}  // namespace

Cell Cell::of(Layer layer, float3 centre, float streaming_distance) {
    const float cube = layer == Layer::interior ? format::kInteriorCellMetres : format::kCellMetres;
    const float cubes = clamp(streaming_distance / cube, 1.0f, float(1 << format::kTopGridLevel));
    return cell_at(layer, centre, cube, std::uint32_t(std::bit_width(std::uint32_t(cubes))) - 1);
}

Cell Cell::of_skyline(float3 centre) {
    return cell_at(Layer::skyline, {centre.x, 0, centre.z}, format::kCellMetres, kSkylineTiers[0].level);
}

Cell Cell::of_proxy() const {
    const SkylineTier& next = kSkylineTiers[tier() + 1];
    return {next.layer, format::kTopGridLevel - next.level, code >> 3 * (next.level - level())};
}

void hand_up(std::span<Item> items) {
    for (std::uint32_t depth = format::kTopGridLevel; depth > 0; --depth) {
        auto at_depth = items | std::views::filter([depth](const Item& item) {
                            return item.cell.depth == depth && !item.cell.is_skyline();
                        });
        CellMap<Load> loads;
        for (const Item& item : at_depth) loads[item.cell].add(item.load);
        for (Item& item : at_depth) {
            const Load& load = loads[item.cell];
            if (load.nodes < kFewNodes && load.bytes < kFewBytes) item.cell = item.cell.parent();
        }
    }
}

std::vector<std::span<Item>> group_into_sectors(std::span<Item> items) {
    // Items far outnumber cells, so they are counted into place and only the cells are sorted.
    CellMap<std::size_t> slots;
    for (const Item& item : items) ++slots[item.cell];
    std::vector<std::pair<Cell, std::size_t>> cells{slots.begin(), slots.end()};
    std::ranges::sort(cells);
    for (std::size_t first = 0; const auto& [cell, count] : cells) slots[cell] = std::exchange(first, first + count);
    for (const std::vector<Item> given{items.begin(), items.end()}; const Item& item : given) {
        items[slots[item.cell]++] = item;
    }
    std::vector<std::span<Item>> sectors;
    for (const auto& [cell, count] : cells) split(items.subspan(slots[cell] - count, count), sectors);
    return sectors;
}

}  // namespace sprawl::cook::detail
