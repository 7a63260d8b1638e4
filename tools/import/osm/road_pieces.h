#pragma once

#include <sprawl/import/osm/road_graph.h>

namespace sprawl::import::osm {

/// A floor that is less deep leaves no room for a roof.
constexpr float kLeastTunnelDepth = city::kTunnelHeight + 0.6f;

/// The graph's roads with their lifts, each cut where it changes between ground, deck, cutting and tunnel.
[[nodiscard]] std::vector<city::Road> cut_by_level(const RoadGraph& graph, std::span<const city::Road> roads);

}  // namespace sprawl::import::osm
