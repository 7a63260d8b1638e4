#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/map.h>

namespace sprawl::cook {
namespace {

/// How high each SurfaceKind usually lies.
constexpr std::array<int, format::kSurfaceKindCount> kRanks = [] {
    using enum format::SurfaceKind;
    std::array<int, format::kSurfaceKindCount> ranks{};
    for (int rank = 0; const auto kind : {sky, ground, water, road, person, vehicle, prop, foliage, model, building}) {
        ranks[std::to_underlying(kind)] = rank++;
    }
    return ranks;
}();

void paint(Map& map, const format::MinimapTile& tile, std::uint32_t side) {
    const float2 start = (tile.corner - map.corner) / map.pixel_metres - 0.5f;
    const float span = tile.metres / map.pixel_metres;
    const uint2 first{clamp(ceil(start), float2(0.0f), float2(map.size))};
    const uint2 end{clamp(ceil(start + span), float2(0.0f), float2(map.size))};
    for (uint row = first.y; row < end.y; ++row) {
        for (uint column = first.x; column < end.x; ++column) {
            const uint2 texel{min((float2(uint2(column, row)) - start) / span * float(side), float(side - 1))};
            const std::uint8_t kind = tile.kinds[texel.y * side + texel.x];
            std::uint8_t& shown = map.kinds[std::size_t{row} * map.size.x + column];
            if (kRanks[kind] > kRanks[shown]) shown = kind;
        }
    }
}

}  // namespace

Result<Map> paint_map(const WorldFile& world, const format::Manifest& manifest, std::uint32_t pixels,
                      const ProgressCallback& progress) {
    std::vector<std::uint32_t> tiled;
    Aabb bounds;
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        if (manifest.sectors[index].minimap_pixels == 0) continue;
        tiled.push_back(index);
        bounds.grow(manifest.sectors[index].bounds);
    }
    if (tiled.empty()) {
        return fail(ErrorCode::bad_input, world.name(), ": it has no map, since none of its nodes is in the skyline");
    }
    const float2 corner = round(clamp(float2(bounds.low.x, bounds.low.z), -kWorldLimitMetres, kWorldLimitMetres));
    const float2 extent = clamp(round(float2(bounds.high.x, bounds.high.z)) - corner, 1.0f, 2 * kWorldLimitMetres);
    Map map{.corner = corner, .pixel_metres = max_lane(extent) / float(pixels), .tiles = tiled.size()};
    map.size = uint2(max(round(extent / map.pixel_metres), 1.0f));
    map.kinds.resize(std::size_t{map.size.x} * map.size.y);

    std::mutex mutex;
    const auto paint_sector = [&](std::size_t index) -> Result<> {
        const format::Sector sector = SPRAWL_TRY(world.sector(tiled[index], manifest));
        const std::scoped_lock lock{mutex};
        paint(map, sector.minimap, manifest.sectors[tiled[index]].minimap_pixels);
        return {};
    };
    SPRAWL_TRY(detail::for_each_index(tiled.size(), paint_sector, "Painting", progress));
    return map;
}

}  // namespace sprawl::cook
