// Water that is known only by its edge, which runs out of the map.
#pragma once

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::osm {

/// The sea inside `bounds`. As in OSM, it lies to the right of each coastline, seen from above.
/// `dry_spots` are places known to be on land, such as buildings: a broken coast never floods a region thick with them.
[[nodiscard]] std::vector<Polygon> sea_beside(std::vector<Line> coastlines, const Bounds& bounds,
                                              std::span<const Point> dry_spots);

/// The water inside `bounds` whose banks, which run either way, were cut off. It is the side with fewer dry spots.
[[nodiscard]] std::vector<Polygon> water_between(std::vector<Line> banks, const Bounds& bounds,
                                                 std::span<const Point> dry_spots);

}  // namespace sprawl::import::osm
