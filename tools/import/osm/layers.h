// What the tags of a map mean for a city. Each layer is read whole; fit_to_bounds() then cuts them all to size.
#pragma once

#include <sprawl/import/osm/map.h>

namespace sprawl::import::osm {

/// Below the ground, or inside a building.
[[nodiscard]] bool is_hidden(const Tags& tags);

void add_buildings(const Map& map, city::Description& city, Warnings& warnings);
void add_roads(const Map& map, city::Description& city, Warnings& warnings);
void add_features(const Map& map, city::Description& city, Warnings& warnings);

/// Every area whose outline the file holds or that can be closed. Returns the lakes and rivers that run off the map.
[[nodiscard]] std::vector<const Shape*> add_areas(const Map& map, city::Description& city, Warnings& warnings);
/// The sea, and those lakes and rivers, which reach to the city's bounds. Call it once the bounds are set.
void add_open_water(const Map& map, std::span<const Shape* const> cut_off, city::Description& city, Warnings& warnings);

}  // namespace sprawl::import::osm
