#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/map.h>
#include <sprawl/format/minimap.h>

namespace sprawl::cook {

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

    const format::MapSheet sheet{map.corner, map.pixel_metres, map.size, map.kinds};
    std::mutex mutex;
    const auto paint_sector = [&](std::size_t index) -> Result<> {
        const format::Sector sector = SPRAWL_TRY(world.sector(tiled[index], manifest));
        const std::scoped_lock lock{mutex};
        sheet.paint(sector.minimap, manifest.sectors[tiled[index]].minimap_pixels);
        return {};
    };
    SPRAWL_TRY(detail::for_each_index(tiled.size(), paint_sector, "Painting", progress));
    return map;
}

}  // namespace sprawl::cook
