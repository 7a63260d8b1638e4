#include <sprawl/import/osm/road_pieces.h>

namespace sprawl::import::osm {
namespace {

enum class Level : std::uint8_t { tunnel, cutting, ground, deck };

/// Where a ramp passes through the ground, the nearer end of that link is put on it.
float lift_at(const RoadGraph& graph, std::uint32_t index) {
    constexpr float kFlush = 0.03f;
    const float lift = graph.spots[index].lift;
    const bool is_nearer = std::ranges::any_of(graph.spots[index].links, [&](std::uint32_t link) {
        const float next = graph.spots[graph.links[link].beyond(index)].lift;
        return lift * next < 0 && std::abs(lift) <= std::abs(next);
    });
    return is_nearer || std::abs(lift) < kFlush ? 0 : lift;
}

Level level_of(const RoadGraph& graph, const Link& link) {
    const auto [low, high] = std::ranges::minmax({lift_at(graph, link.from), lift_at(graph, link.to)});
    if (low >= 0) return high > 0 ? Level::deck : Level::ground;
    const bool is_covered =
        link.road->tunnel || (graph.spots[link.from].is_passed_over && graph.spots[link.to].is_passed_over);
    return is_covered && high <= -kLeastTunnelDepth ? Level::tunnel : Level::cutting;
}

bool is_bend(const RoadGraph& graph, const Link& before, const Link& after) {
    constexpr float kStraight = 0.004f;
    return graph.spots[before.to].is_mapped ||
           std::abs(lift_at(graph, before.from) + lift_at(graph, after.to) - 2 * lift_at(graph, before.to)) > kStraight;
}

city::Road piece_of(const RoadGraph& graph, std::span<const Link> links, city::Road road) {
    const Level level = level_of(graph, links[0]);
    road.bridge = road.bridge && level == Level::deck;
    road.tunnel = level == Level::tunnel;
    // Nobody parks between walls, and the streets on either side need the room.
    constexpr float kLane = 3.6f;
    if (level < Level::ground && road.lanes > 0)
        road.width = std::min(road.width, kLane * std::max<float>(road.lanes, 1.2f));
    const auto add = [&](std::uint32_t spot) {
        road.line.push_back(graph.spots[spot].vertex);
        if (level != Level::ground) road.lifts.push_back(lift_at(graph, spot));
    };
    add(links[0].from);
    for (const auto& [before, after] : links | std::views::pairwise) {
        if (is_bend(graph, before, after)) add(before.to);
    }
    add(links.back().to);
    return road;
}

}  // namespace

std::vector<city::Road> cut_by_level(const RoadGraph& graph, std::span<const city::Road> roads) {
    std::vector<city::Road> pieces;
    auto next = graph.links.begin();
    for (const city::Road& road : roads) {
        if (next == graph.links.end() || next->road != &road) {
            pieces.push_back(road);
            continue;
        }
        city::Road bare = road;
        bare.line.clear();
        while (next != graph.links.end() && next->road == &road) {
            const auto first = next;
            next = std::find_if(first, graph.links.end(), [&, level = level_of(graph, *first)](const Link& link) {
                return link.road != &road || level_of(graph, link) != level;
            });
            pieces.push_back(piece_of(graph, {first, next}, bare));
        }
    }
    return pieces;
}

}  // namespace sprawl::import::osm
