#include <sprawl/import/osm/road_graph.h>

#include <numbers>
#include <queue>

namespace sprawl::import::osm {
namespace {

using city::Road;
using city::RoadClass;

bool is_pavement(const Road& road) {
    return road.road_class == RoadClass::sidewalk || road.road_class == RoadClass::crossing;
}

Link first_link(const Road& road, const RoadNotes& notes) {
    if (road.road_class == RoadClass::railway) return {.road = &road, .grade = 0.04f};
    if (road.road_class < RoadClass::service) return {.road = &road, .grade = 0.08f};
    if (road.road_class == RoadClass::service) return {.road = &road, .grade = 0.12f, .rank = Rank::service};
    return {.road = &road, .grade = notes.stairs.contains(road.source) ? 0.5f : 0.15f, .rank = Rank::foot};
}

double longest_link(std::span<const Road> roads) {
    constexpr double kUsualLink = 4, kMostLinks = 3e6;
    double total = 0;
    for (const Road& road : roads) {
        for (const auto& [from, to] : road.line | std::views::pairwise) total += distance(from.position, to.position);
    }
    return std::max(kUsualLink, total / kMostLinks);
}

/// How far along one arm of a junction another still lies beside or across it.
double shared_reach(const RoadGraph& graph, std::uint32_t hub, const Link& arm, const Link& other) {
    constexpr double kDegree = std::numbers::pi / 180, kPavement = 5, kFarthest = 30;
    const bool are_tracks = arm.road->road_class == RoadClass::railway && other.road->road_class == RoadClass::railway;
    if (&arm == &other || other.rank > arm.rank || are_tracks) return 0;
    const auto way_out = [&](const Link& link) {
        return Segment{graph.spots[hub].vertex.position, graph.spots[link.beyond(hub)].vertex.position};
    };
    const double angle = angle_between(way_out(arm), way_out(other));
    const double own = arm.road->width / 2, others = other.road->width / 2;
    if (angle > 152 * kDegree) return 0;
    const double pavement = other.road->road_class < RoadClass::service ? kPavement : 0;
    const double across = angle < 25 * kDegree ? (own + others) / 2 : others + pavement + own * std::cos(angle);
    return std::min(across / std::max(std::sin(angle), 0.01), kFarthest);
}

void mark_junction(RoadGraph& graph, std::uint32_t hub) {
    const auto& arms = graph.spots[hub].links;
    for (const std::uint32_t index : arms) {
        const Link& arm = graph.links[index];
        double reach = 0;
        for (const std::uint32_t other : arms)
            reach = std::max(reach, shared_reach(graph, hub, arm, graph.links[other]));
        if (reach <= 0) continue;
        const auto leads_on = [&](const Link& link) {
            return link.rank == arm.rank && link.from != hub && link.to != hub;
        };
        graph.links[index].is_in_junction = true;
        for (const auto& [spot, metres] : graph.round(arm, reach - arm.length, leads_on)) {
            for (const std::uint32_t next : graph.spots[spot].links) {
                Link& link = graph.links[next];
                if (leads_on(link) && arm.length + metres + link.length / 2 < reach) link.is_in_junction = true;
            }
        }
    }
}

}  // namespace

RoadGraph::RoadGraph(std::span<const Road> roads, const RoadNotes& notes) {
    const double longest = longest_link(roads);
    // Mappers glue subways to the streets above by mistake, so their nodes are kept apart.
    std::unordered_set<Id> in_subways;
    for (const Road& road : roads) {
        if (road.road_class != RoadClass::railway || !road.tunnel) continue;
        for (const city::RoadVertex& vertex : road.line) in_subways.insert(vertex.id);
    }
    boost::unordered_flat_map<std::pair<Id, bool>, std::uint32_t> mapped;
    const auto mapped_spot = [&](const Road& road, const city::RoadVertex& vertex) {
        const bool is_subway = road.road_class == RoadClass::railway && in_subways.contains(vertex.id);
        const auto [found, is_new] = mapped.try_emplace({vertex.id, is_subway}, spots.size());
        if (is_new) spots.push_back({.vertex = vertex, .is_mapped = true});
        return found->second;
    };
    for (const Road& road : roads) {
        if (is_pavement(road) || notes.hidden.contains(road.source)) continue;
        Link link = first_link(road, notes);
        link.to = mapped_spot(road, road.line[0]);
        for (const auto& [from, to] : road.line | std::views::pairwise) {
            const double metres = distance(from.position, to.position);
            const int steps = std::max(1, static_cast<int>(std::ceil(metres / longest)));
            link.length = static_cast<float>(metres / steps);
            for (int step = 1; step <= steps; ++step) {
                link.from = std::exchange(link.to, step < steps ? spots.size() : mapped_spot(road, to));
                if (step < steps)
                    spots.push_back(
                        {{between(from.position, to.position, double(step) / steps), kFirstSpotId - link.to}});
                for (const std::uint32_t end : {link.from, link.to}) {
                    spots[end].links.push_back(links.size());
                    spots[end].rank = std::min(spots[end].rank, link.rank);
                }
                links.push_back(link);
            }
        }
    }
    for (const Road& road : roads) {
        if (!is_pavement(road) || road.layer != 0) continue;
        for (const city::RoadVertex& vertex : road.line) {
            if (const auto found = mapped.find({vertex.id, false}); found != mapped.end())
                spots[found->second].meets_pavement = true;
        }
    }
    for (std::uint32_t spot = 0; spot < spots.size(); ++spot) {
        constexpr std::size_t kMostArms = 16;
        if (spots[spot].links.size() > 2 && spots[spot].links.size() <= kMostArms) mark_junction(*this, spot);
    }
}

SpotValues RoadGraph::round(const Link& link, double reach, const std::function<bool(const Link&)>& takes) const {
    SpotValues found =
        spread(*this, {{link.from, 0.0f}, {link.to, 0.0f}}, [&](float value, const Link& next, std::uint32_t) {
            return next.length - value <= reach && takes(next) ? std::optional{value - next.length} : std::nullopt;
        });
    for (auto& [spot, value] : found) value = -value;
    return found;
}

SpotValues spread(const RoadGraph& graph, SpotValues values,
                  const std::function<std::optional<float>(float value, const Link&, std::uint32_t next)>& step) {
    std::priority_queue<std::pair<float, std::uint32_t>> waiting;
    for (const auto& [spot, value] : values) waiting.emplace(value, spot);
    while (!waiting.empty()) {
        const auto [value, spot] = waiting.top();
        waiting.pop();
        if (value < values[spot]) continue;
        for (const std::uint32_t index : graph.spots[spot].links) {
            const std::uint32_t next = graph.links[index].beyond(spot);
            const std::optional<float> carried = step(value, graph.links[index], next);
            if (!carried) continue;
            const auto [known, is_new] = values.try_emplace(next, *carried);
            if (!is_new && known->second >= *carried) continue;
            known->second = *carried;
            waiting.emplace(*carried, next);
        }
    }
    return values;
}

}  // namespace sprawl::import::osm
