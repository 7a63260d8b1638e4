// Where one road passes over another without meeting it.
#pragma once

#include <sprawl/import/osm/road_graph.h>

#include <tuple>

namespace sprawl::import::osm {

/// Orders roads from the lowest to the highest, and is 0 on the ground. It is about twice the layer.
[[nodiscard]] int storey_of(const city::Road& road);

/// Orders the roads of one storey from the nearest to the ground to the farthest. The map's own layer comes first,
/// which is 0 on a bridge that has none. Where that ties too, the lesser road gives way.
using Precedence = std::tuple<int, bool, city::RoadClass, const city::Road*>;
[[nodiscard]] Precedence precedence_of(const city::Road& road);

/// One road gives way to the other: the lower sinks if its layer is below the ground, and else the upper rises.
struct Overpass {
    const Link* mover = nullptr;
    const Link* other = nullptr;
    std::vector<std::uint32_t> moved;  ///< Its spots that are over or under the other,
    std::vector<std::uint32_t> held;   ///< and the other's.
    float gap = 0;                     ///< That is needed from surface to surface.
};

[[nodiscard]] std::vector<Overpass> find_overpasses(const RoadGraph& graph);
/// Whether the graph's heights leave it less than its gap.
[[nodiscard]] bool is_cramped(const RoadGraph& graph, const Overpass& overpass);

}  // namespace sprawl::import::osm
