// What the tags of a map mean for a city. Each layer is read whole; fit_to_bounds() then cuts them all to size.
#pragma once

#include <sprawl/import/osm/map.h>

namespace sprawl::import::osm {

class Names;

/// Below the ground, or inside a building.
[[nodiscard]] bool is_hidden(const Tags& tags);

[[nodiscard]] inline bool is_walked(const city::Road& road) {
    return road.road_class > city::RoadClass::service && road.road_class != city::RoadClass::railway;
}

/// What the tags say of roads, by their sources, that a description does not hold.
struct RoadNotes {
    std::unordered_set<std::string> hidden;    ///< Such as corridors, and the aisles of car parks.
    std::unordered_set<std::string> passages;  ///< May lead through buildings.
    std::unordered_set<std::string> stairs;
};

void add_buildings(const Map& map, Names& names, city::Description& city, Warnings& warnings);
[[nodiscard]] RoadNotes add_roads(const Map& map, Names& names, city::Description& city, Warnings& warnings);
void add_features(const Map& map, Names& names, city::Description& city, Warnings& warnings);

/// Every area whose outline the file holds or that can be closed. Returns the lakes and rivers that run off the map.
/// What lies wholly beyond the `box` that the user chose, or else beyond the world's limit, is never filled.
[[nodiscard]] std::vector<const Shape*> add_areas(const Map& map, const std::optional<Bounds>& box,
                                                  city::Description& city, Warnings& warnings);
/// The sea, and those lakes and rivers, which reach to the city's bounds. Call it once the bounds are set.
void add_open_water(const Map& map, std::span<const Shape* const> cut_off, city::Description& city, Warnings& warnings);

// Call these in order, once the city is cut to its bounds.

/// Many passages are mapped as tunnels. It takes the short ones inside buildings, with no layer below the ground.
void find_passages(city::Description& city, RoadNotes& notes);
/// Raises bridges and sinks tunnels, with the ramps that lead to them. Roads are cut where they leave the ground.
void level_roads(city::Description& city, RoadNotes& notes, Warnings& warnings);
/// Opens the buildings that passages, decks and cuttings lead through.
void cut_passages(city::Description& city, const RoadNotes& notes);

}  // namespace sprawl::import::osm
