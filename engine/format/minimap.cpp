#include <sprawl/format/minimap.h>
#include <sprawl/format/surface_kind.h>

namespace sprawl::format {
namespace {

/// How high each SurfaceKind usually lies.
constexpr std::array<int, kSurfaceKindCount> kRanks = [] {
    using enum SurfaceKind;
    std::array<int, kSurfaceKindCount> ranks{};
    for (int rank = 0; const auto kind : {sky, ground, water, road, person, vehicle, prop, foliage, model, building}) {
        ranks[std::to_underlying(kind)] = rank++;
    }
    return ranks;
}();

}  // namespace

void MapSheet::paint(const MinimapTile& tile, std::uint32_t side) const {
    const float2 start = (tile.corner - corner) / pixel_metres - 0.5f;
    const float span = tile.metres / pixel_metres;
    const uint2 first{clamp(ceil(start), float2(0.0f), float2(size))};
    const uint2 end{clamp(ceil(start + span), float2(0.0f), float2(size))};
    for (uint row = first.y; row < end.y; ++row) {
        for (uint column = first.x; column < end.x; ++column) {
            const uint2 texel{min((float2(uint2(column, row)) - start) / span * float(side), float(side - 1))};
            const std::uint8_t kind = tile.kinds[texel.y * side + texel.x];
            std::uint8_t& shown = kinds[std::size_t{row} * size.x + column];
            if (kRanks[kind] > kRanks[shown]) shown = kind;
        }
    }
}

}  // namespace sprawl::format
