#include <sprawl/import/osm/grid.h>
#include <sprawl/import/osm/level_repairs.h>
#include <sprawl/import/osm/road_pieces.h>

#include <set>

namespace sprawl::import::osm {
namespace {

using RoadSet = std::set<const city::Road*>;

/// Rails that are mapped as a bridge of their own, but lie in the lanes of a road's.
bool shares_deck(const RoadGraph& graph, const Overpass& overpass) {
    const city::Road &rails = *overpass.mover->road, &road = *overpass.other->road;
    return rails.road_class == city::RoadClass::railway && rails.bridge && road.bridge &&
           storey_of(rails) == storey_of(road) + 1 &&
           !cross(graph.segment(*overpass.mover), graph.segment(*overpass.other));
}

/// A tunnel for walkers is drawn only where easy ramps take all of it below the ground, clear of the other tunnels.
RoadSet unfit_foot_tunnels(const RoadGraph& graph, std::span<const Overpass> overpasses, const RoadNotes& notes) {
    constexpr double kNear = 12;
    Grid sunken;
    for (const Link& link : graph.links) {
        const Spot& spot = graph.spots[link.from];
        if (link.rank != Rank::foot && spot.lift < 0)
            sunken.add(grown({spot.vertex.position, spot.vertex.position}, kNear), link.from);
    }
    std::vector<const Link*> faults;
    for (const Link& link : graph.links) {
        if (!is_foot_tunnel(link)) continue;
        const Spot& spot = graph.spots[link.from];
        const auto meets = [&](std::size_t other) {
            return distance(graph.spots[other].vertex.position, spot.vertex.position) < kNear &&
                   std::abs(graph.spots[other].lift - spot.lift) < kLeastTunnelDepth;
        };
        const bool is_shallow = std::max(spot.lift, graph.spots[link.to].lift) > -kLeastTunnelDepth;
        if ((is_shallow && !notes.stairs.contains(link.road->source)) ||
            std::ranges::any_of(sunken.at(spot.vertex.position), meets)) {
            faults.push_back(&link);
        }
    }
    for (const Overpass& overpass : overpasses) {
        if (is_foot_tunnel(*overpass.mover) && is_cramped(graph, overpass)) faults.push_back(overpass.mover);
    }
    RoadSet unfit;
    for (const Link* fault : faults) {
        if (unfit.contains(fault->road)) continue;
        for (const auto& [spot, metres] : graph.round(*fault, INFINITY, is_foot_tunnel)) {
            for (const std::uint32_t index : graph.spots[spot].links) {
                if (is_foot_tunnel(graph.links[index])) unfit.insert(graph.links[index].road);
            }
        }
    }
    return unfit;
}

}  // namespace

bool repair_levels(const RoadGraph& graph, std::span<const Overpass> overpasses, bool may_swap,
                   std::span<city::Road> roads, RoadNotes& notes, std::vector<prefab::Skipped>& skipped) {
    RoadSet hidden = unfit_foot_tunnels(graph, overpasses, notes), swapped;
    std::vector<std::pair<const city::Road*, int>> layers;
    for (const Overpass& overpass : overpasses) {
        if (shares_deck(graph, overpass)) hidden.insert(overpass.mover->road);
    }
    for (const Overpass& overpass : overpasses) {
        const city::Road *mover = overpass.mover->road, *other = overpass.other->road;
        if (hidden.contains(mover) || is_foot_tunnel(*overpass.mover) || !is_cramped(graph, overpass)) continue;
        if (overpass.mover->rank == Rank::foot) {
            if (overpass.other->rank == Rank::foot) continue;
            hidden.insert(mover);
            skipped.push_back({mover->source, "the path has no room for ramps to take it over " + other->source});
        } else if (may_swap && storey_of(*mover) * storey_of(*other) > 0 && !swapped.contains(mover) &&
                   !swapped.contains(other)) {
            swapped.insert({mover, other});
            const bool is_tie = storey_of(*mover) == storey_of(*other);
            const auto layer_of = [&](const city::Road* road) { return is_tie ? road->layer : storey_of(*road) / 2; };
            layers.insert(layers.end(), {{mover, layer_of(other)}, {other, layer_of(mover)}});
        }
    }
    for (const auto& [road, layer] : layers) roads[road - roads.data()].layer = static_cast<std::int8_t>(layer);
    for (const city::Road* road : hidden) notes.hidden.insert(road->source);
    for (city::Road& road : roads) {
        if (!notes.hidden.contains(road.source)) continue;
        road.tunnel = true;
        road.bridge = false;
    }
    return !hidden.empty() || !layers.empty();
}

}  // namespace sprawl::import::osm
