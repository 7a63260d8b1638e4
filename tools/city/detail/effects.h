// The particles and decals of built-up places, as data nodes.
#pragma once

#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {

/// The library's node types.
[[nodiscard]] std::vector<std::string> effect_node_types();

/// Posters and graffiti.
void add_wall_effects(const Model& model);
/// Stains on the roads, litter and leaves, and steam and sparks from what the tile already holds. It comes last.
void add_street_effects(Tile& tile, const GroundPlan& plan);

}  // namespace sprawl::city
