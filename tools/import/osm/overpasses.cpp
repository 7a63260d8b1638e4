#include <sprawl/import/osm/grid.h>
#include <sprawl/import/osm/overpasses.h>

namespace sprawl::import::osm {
namespace {

using city::RoadClass;

bool is_railway(const Link& link) { return link.road->road_class == RoadClass::railway; }

std::vector<std::uint32_t> spots_of(const SpotValues& values) { return {std::from_range, values | std::views::keys}; }

float gap_over(const Link& lower) {
    constexpr float kGirder = 0.2f, kOverWalkers = 2.6f;
    return (lower.rank == Rank::foot && !lower.road->tunnel ? kOverWalkers : city::kTunnelHeight) + city::kDeckDepth +
           kGirder;
}

/// A viaduct along a street, or a tunnel under one. Near where the two fork, it is only a slip road.
std::optional<Overpass> along(const RoadGraph& graph, const Link& mover, const Link& other) {
    constexpr double kSlipRoad = 150;
    const Segment own = graph.segment(mover), others = graph.segment(other);
    const Point middle = between(own.from, own.to, 0.5);
    if (mover.rank == Rank::foot || other.rank == Rank::foot ||
        distance_abreast(others, middle).value_or(INFINITY) > std::max(mover.road->width, other.road->width) / 2) {
        return std::nullopt;
    }
    const auto is_driven = [](const Link& link) { return link.rank != Rank::foot; };
    const bool may_fork = is_railway(mover) == is_railway(other);
    if (may_fork && graph.round(mover, kSlipRoad, is_driven).contains(other.from)) return std::nullopt;
    return Overpass{&mover, &other, {mover.from, mover.to}, {other.from, other.to}};
}

std::optional<Overpass> across(const RoadGraph& graph, const Link& mover, const Link& other) {
    constexpr double kFarthest = 40, kPavement = 2;
    const double angle = angle_between(graph.segment(mover), graph.segment(other));
    const auto overlapped = [&](const Link& link, const Link& by) {
        const double width = by.road->width / 2 + (by.road->road_class < RoadClass::service ? kPavement : 0) +
                             link.road->width / 2 * std::abs(std::cos(angle));
        return graph.round(link, std::min(width / std::max(std::sin(angle), 0.01), kFarthest) + link.length / 2,
                           [&](const Link& next) { return next.rank == link.rank; });
    };
    const SpotValues moved = overlapped(mover, other), held = overlapped(other, mover);
    if (std::ranges::any_of(moved, [&](const auto& spot) { return held.contains(spot.first); })) return std::nullopt;
    return Overpass{&mover, &other, spots_of(moved), spots_of(held)};
}

/// Between roads of one storey.
bool gives_way(const RoadGraph& graph, const Link& mover, const Link& other) {
    if (precedence_of(*mover.road) <= precedence_of(*other.road)) return false;
    // Stairs often lack the layer of the footbridge that they wind up to.
    if (mover.rank == Rank::foot && other.rank == Rank::foot) return false;
    if (mover.road->layer != other.road->layer) return true;
    // On one layer, paths and tracks may well cross on the level, and carriageways may lie side by side.
    return (mover.road->bridge || mover.road->tunnel) && mover.rank != Rank::foot && other.rank != Rank::foot &&
           !is_railway(mover) && cross(graph.segment(mover), graph.segment(other));
}

std::optional<Overpass> overpass_of(const RoadGraph& graph, const Link& mover, const Link& other) {
    const int own = storey_of(*mover.road), others = storey_of(*other.road);
    const bool sinks = own < 0;
    if (sinks ? others < own : others > own || others < 0) return std::nullopt;
    if (others == own && !gives_way(graph, mover, other)) return std::nullopt;
    // A path on the ground needs no tunnel below it to be deeper, and nobody sees where subways cross.
    if (sinks && (other.rank == Rank::foot || (is_railway(mover) && is_railway(other) && other.road->tunnel))) {
        return std::nullopt;
    }
    std::optional<Overpass> found =
        cross(graph.segment(mover), graph.segment(other)) ? across(graph, mover, other) : along(graph, mover, other);
    if (found) found->gap = gap_over(sinks ? mover : other);
    return found;
}

}  // namespace

int storey_of(const city::Road& road) {
    const int layer = road.bridge   ? std::max<int>(road.layer, 1)
                      : road.tunnel ? std::min<int>(road.layer, -1)
                                    : road.layer;
    // Where the map puts a railway and a road on one layer, the railway is the farther from the ground.
    return 2 * layer + (road.road_class == RoadClass::railway ? std::clamp(layer, -1, 1) : 0);
}

Precedence precedence_of(const city::Road& road) {
    return {storey_of(road) < 0 ? -road.layer : road.layer, road.bridge || road.tunnel, road.road_class, &road};
}

std::vector<Overpass> find_overpasses(const RoadGraph& graph) {
    constexpr double kWideRoad = 12;
    Grid movers;
    for (const Link& link : graph.links) {
        if (storey_of(*link.road) == 0) continue;
        const Point start = graph.segment(link).from;
        movers.add(grown({start, start}, std::max(link.road->width / 2.0, kWideRoad) + 2 * link.length),
                   &link - graph.links.data());
    }
    std::vector<Overpass> found;
    for (const Link& other : graph.links) {
        const Point start = graph.segment(other).from;
        for (const std::size_t index : movers.at(start)) {
            const Link& mover = graph.links[index];
            const double reach = std::max(mover.road->width, other.road->width) / 2 + mover.length + other.length;
            if (!contains(grown({start, start}, reach), graph.segment(mover).from)) continue;
            if (std::optional<Overpass> overpass = overpass_of(graph, mover, other))
                found.push_back(std::move(*overpass));
        }
    }
    return found;
}

bool is_cramped(const RoadGraph& graph, const Overpass& overpass) {
    constexpr float kTolerance = 0.05f;
    const float sign = storey_of(*overpass.mover->road) < 0 ? -1 : 1;
    const auto heights = std::views::transform([&](std::uint32_t spot) { return sign * graph.spots[spot].lift; });
    return std::ranges::min(overpass.moved | heights) - std::ranges::max(overpass.held | heights) <
           overpass.gap - kTolerance;
}

}  // namespace sprawl::import::osm
