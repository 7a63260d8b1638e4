#pragma once

#include <sprawl/import/osm/road_graph.h>

namespace sprawl::import::osm {

/// The graph's roads with their lifts, each cut where it changes between ground, deck, cutting and tunnel.
[[nodiscard]] std::vector<city::Road> cut_by_level(const RoadGraph& graph, std::span<const city::Road> roads);

}  // namespace sprawl::import::osm
