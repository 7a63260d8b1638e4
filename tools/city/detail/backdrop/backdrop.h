// Invented land round a city, so that the world does not end where its data does.
#pragma once

#include <sprawl/city/detail/tile.h>

namespace sprawl::city {

/// The land, water and far-off quarters that lie outside the site's bounds.
[[nodiscard]] prefab::Prefab build_backdrop(Tile tile);

enum class Quarter : std::uint8_t { woods, suburb, works, tenements, towers };

constexpr double kQuarterSize = 256;

/// A square of plain buildings and trees round the origin, with a coarser level. They reach far below Y = 0, so that
/// it can stand on a slope.
[[nodiscard]] std::vector<PropShelf::Level> make_quarter(Quarter quarter, const Style& style, std::uint64_t seed);

}  // namespace sprawl::city
