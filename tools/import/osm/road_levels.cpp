// A map says only which road is over which. This finds heights that keep them apart, with ramps between.
#include <sprawl/import/osm/level_repairs.h>
#include <sprawl/import/osm/road_pieces.h>

#include <map>

namespace sprawl::import::osm {
namespace {

constexpr float kBridgeLayer = 6, kTunnelLayer = 6.5f;
constexpr int kHighestLayer = 3;
constexpr Rank kRanks[] = {Rank::through, Rank::service, Rank::foot};
constexpr float kSlack = 0.001f;

// Multiples of a link's easy grade. Past the first, junctions leave the ground and then tilt.
constexpr float kSteep = 1.6f, kSteepest = 3.2f;

using SpotSet = std::unordered_set<std::uint32_t>;
using Pins = std::function<bool(std::uint32_t spot)>;

/// Moves roads away from the ground, either up or down. Its heights are measured in that direction.
class Leveller {
public:
    Leveller(RoadGraph& graph, bool sinks)
        : graph_{graph}, sign_{sinks ? -1.0f : 1.0f}, steepness_(graph.links.size(), 1), is_held_(graph.spots.size()) {}

    void hold(std::span<const std::uint32_t> spots) {
        for (const std::uint32_t spot : spots) is_held_[spot] = true;
    }

    /// Gives bridges or tunnels their usual height, as far as easy ramps reach it without moving what is `kept`.
    void shape_structures(const SpotSet& kept) {
        const auto stays = [&](std::uint32_t spot) { return is_anchor(spot) || kept.contains(spot); };
        for (const Rank rank : kRanks) {
            rank_ = rank;
            follow();
            const SpotValues first_layer = usual_heights();
            commit(first_layer, caps_for(first_layer, stays));
            SpotValues own_layer;
            for (const Link& link : graph_.links) {
                const int layers = std::min(std::abs(storey_of(*link.road)) / 2, kHighestLayer);
                if (link.rank == rank_ && is_structure(link) && layers > 1)
                    own_layer[link.from] = own_layer[link.to] = first_layer.at(link.from) * static_cast<float>(layers);
            }
            commit(own_layer,
                   caps_for(own_layer, [&](std::uint32_t spot) { return stays(spot) || !is_inside_structure(spot); }));
        }
    }

    /// Makes room at overpasses whose held roads have their final height.
    void separate(std::span<const Overpass* const> overpasses) {
        for (const Overpass* overpass : overpasses) hold(overpass->held);
        for (const Rank rank : kRanks) {
            rank_ = rank;
            follow();
            SpotValues needs;
            for (const Overpass* overpass : overpasses) {
                if (overpass->mover->rank != rank) continue;
                const auto heights = overpass->held | std::views::transform([&](auto spot) { return height(spot); });
                const float need = std::ranges::max(heights) + overpass->gap;
                for (const std::uint32_t spot : overpass->moved) {
                    if (need > height(spot) && !is_fixed(spot))
                        needs[spot] = std::max(needs.try_emplace(spot, need).first->second, need);
                }
            }
            force(needs);
        }
    }

private:
    [[nodiscard]] float height(std::uint32_t spot) const { return sign_ * graph_.spots[spot].lift; }
    [[nodiscard]] bool is_fixed(std::uint32_t spot) const { return is_held_[spot] || graph_.spots[spot].rank < rank_; }
    [[nodiscard]] bool is_structure(const Link& link) const {
        return sign_ > 0 ? link.road->bridge : link.road->tunnel;
    }

    [[nodiscard]] bool is_inside_structure(std::uint32_t spot) const {
        return std::ranges::all_of(graph_.spots[spot].links, [&](std::uint32_t index) {
            return graph_.links[index].rank != rank_ || is_structure(graph_.links[index]);
        });
    }

    /// A junction or a road's end that should stay where it is.
    [[nodiscard]] bool is_anchor(std::uint32_t spot) const {
        int arms = 0, plain_arms = 0, tracks = 0;
        for (const std::uint32_t index : graph_.spots[spot].links) {
            const Link& link = graph_.links[index];
            if (link.rank != rank_) continue;
            ++arms;
            plain_arms += !is_structure(link) && sign_ * static_cast<float>(storey_of(*link.road)) <= 0;
            tracks += link.road->road_class == city::RoadClass::railway;
        }
        if (arms == tracks) return false;
        if (rank_ == Rank::foot && graph_.spots[spot].meets_pavement) return true;
        // A bridge that leads nowhere comes down, so that no car drives off its end.
        if (arms == 1) return plain_arms == 1 || (sign_ > 0 && rank_ != Rank::foot);
        return arms > 2 && plain_arms > 1;
    }

    [[nodiscard]] float rise(const Link& link) const {
        const float steepness = steepness_[&link - graph_.links.data()];
        return link.length * link.grade * (link.is_in_junction ? std::max(steepness - kSteep, 0.0f) : steepness);
    }

    /// A short bridge only arches a little.
    [[nodiscard]] SpotValues usual_heights() const {
        constexpr float kArch = 0.03f;
        const float long_bridge = rank_ == Rank::foot ? 130 : 40;
        const auto is_part = [&](const Link& link) { return link.rank == rank_ && is_structure(link); };
        SpotValues heights;
        for (const Link& link : graph_.links) {
            if (!is_part(link) || heights.contains(link.from)) continue;
            const SpotValues structure = graph_.round(link, INFINITY, is_part);
            float length = 0;
            for (const auto& [spot, metres] : structure) {
                for (const std::uint32_t index : graph_.spots[spot].links)
                    length += is_part(graph_.links[index]) ? graph_.links[index].length / 2 : 0;
            }
            const float usual = sign_ < 0 ? kTunnelLayer : length >= long_bridge ? kBridgeLayer : kArch * length;
            for (const auto& [spot, metres] : structure) heights[spot] = usual;
        }
        return heights;
    }

    /// The least heights that let ramps lead from the sources to the roads as they are.
    [[nodiscard]] SpotValues ramps_from(const SpotValues& sources) const {
        return spread(graph_, sources, [&](float value, const Link& link, std::uint32_t next) {
            const float left = value - rise(link);
            return link.rank == rank_ && left > height(next) + kSlack ? std::optional{left} : std::nullopt;
        });
    }

    /// Negated: the most that spots can have, where pins keep them from what the ramps would need.
    [[nodiscard]] SpotValues caps_for(const SpotValues& sources, const Pins& is_pinned) const {
        const SpotValues wanted = ramps_from(sources);
        SpotValues pins;
        for (const auto& [spot, value] : wanted) {
            if (value > height(spot) + kSlack && (is_fixed(spot) || is_pinned(spot))) pins[spot] = -height(spot);
        }
        return spread(graph_, std::move(pins), [&](float value, const Link& link, std::uint32_t next) {
            const auto found = wanted.find(next);
            const float cap = rise(link) - value;
            return link.rank == rank_ && found != wanted.end() && cap < found->second ? std::optional{-cap}
                                                                                      : std::nullopt;
        });
    }

    void commit(SpotValues sources, const SpotValues& caps) {
        for (auto& [spot, value] : sources) {
            if (const auto cap = caps.find(spot); cap != caps.end()) value = -cap->second;
        }
        for (const auto& [spot, value] : ramps_from(sources))
            graph_.spots[spot].lift = sign_ * std::max(height(spot), value);
    }

    /// Reaches the heights if it can: by steeper ramps, then by moving junctions, and then by yet steeper ramps.
    void force(const SpotValues& sources) {
        constexpr float kStep = 0.2f;
        for (float limit = 1; limit <= kSteepest + kSlack; limit += kStep) {
            const SpotValues caps =
                caps_for(sources, [&](std::uint32_t spot) { return limit < kSteep - kSlack && is_anchor(spot); });
            if (caps.empty() || limit + kStep > kSteepest + kSlack) return commit(sources, caps);
            for (const auto& [spot, cap] : caps) {
                for (const std::uint32_t index : graph_.spots[spot].links) {
                    if (graph_.links[index].rank == rank_)
                        steepness_[index] = std::max(steepness_[index], limit + kStep);
                }
            }
        }
    }

    /// Brings the roads of this rank to the height of the greater ones that they join.
    void follow() {
        SpotValues joints;
        for (const Link& link : graph_.links) {
            for (const auto [spot, next] : {std::pair{link.from, link.to}, std::pair{link.to, link.from}}) {
                if (link.rank == rank_ && graph_.spots[spot].rank < rank_ && height(spot) > height(next))
                    joints[spot] = height(spot);
            }
        }
        force(joints);
    }

    RoadGraph& graph_;
    float sign_;
    Rank rank_ = Rank::through;
    std::vector<float> steepness_;
    std::vector<bool> is_held_;
};

void level(RoadGraph& graph, std::span<const Overpass> overpasses, bool sinks) {
    // A storey clears those before it, and then its roads clear each other in turn.
    std::map<std::pair<int, std::optional<Precedence>>, std::vector<const Overpass*>> by_turn;
    SpotSet on_ground;
    Leveller leveller{graph, sinks};
    for (const Overpass& overpass : overpasses) {
        if (is_foot_tunnel(*overpass.mover)) continue;  // Nothing gives way to one.
        const int storey = storey_of(*overpass.mover->road);
        const bool is_tie = storey == storey_of(*overpass.other->road);
        const auto turn = is_tie ? std::optional{precedence_of(*overpass.mover->road)} : std::nullopt;
        if ((storey < 0) == sinks) by_turn[{std::abs(storey), turn}].push_back(&overpass);
        if (storey > 0 && sinks) leveller.hold(overpass.moved);
        if ((storey < 0) == sinks && storey_of(*overpass.other->road) == 0)
            on_ground.insert(overpass.held.begin(), overpass.held.end());
    }
    leveller.shape_structures(on_ground);
    for (const auto& [turn, those] : by_turn) leveller.separate(those);
}

/// Rounds crests and dips. No link gets steeper than one of its neighbours was.
void smooth(RoadGraph& graph, std::span<const Overpass> overpasses) {
    constexpr int kPasses = 5;
    constexpr float kSpare = 0.15f;
    std::vector<std::pair<float, float>> allowed(graph.spots.size(), {-INFINITY, INFINITY});
    for (const Overpass& overpass : overpasses) {
        for (const std::uint32_t spot : overpass.held) allowed[spot] = {graph.spots[spot].lift, graph.spots[spot].lift};
    }
    for (const Overpass& overpass : overpasses) {
        for (const std::uint32_t spot : overpass.moved) {
            const float lift = graph.spots[spot].lift;
            allowed[spot] = {std::max(allowed[spot].first, lift - kSpare),
                             std::min(allowed[spot].second, lift + kSpare)};
        }
    }
    for (int pass = 0; pass < kPasses; ++pass) {
        std::vector<std::pair<std::uint32_t, float>> changes;
        for (std::uint32_t index = 0; index < graph.spots.size(); ++index) {
            const Spot& spot = graph.spots[index];
            if (spot.links.size() != 2) continue;
            const Link &first = graph.links[spot.links[0]], &second = graph.links[spot.links[1]];
            if (first.is_in_junction || second.is_in_junction || first.length + second.length == 0) continue;
            const float straight =
                std::lerp(graph.spots[first.beyond(index)].lift, graph.spots[second.beyond(index)].lift,
                          first.length / (first.length + second.length));
            if (straight != spot.lift)
                changes.emplace_back(
                    index, std::clamp(std::midpoint(straight, spot.lift), allowed[index].first, allowed[index].second));
        }
        for (const auto& [index, lift] : changes) graph.spots[index].lift = lift;
    }
}

}  // namespace

void level_roads(city::Description& city, RoadNotes& notes, Warnings& warnings) {
    // A swap that did not help is swapped back in the second round.
    constexpr int kSwappingRounds = 2, kMostRepairs = 5;
    if (std::ranges::all_of(city.roads, [](const city::Road& road) { return storey_of(road) == 0; })) return;
    std::vector<city::Road> roads = std::exchange(city.roads, {});
    RoadGraph graph{roads, notes};
    std::vector<Overpass> overpasses;
    for (int round = 0;; ++round) {
        overpasses = find_overpasses(graph);
        level(graph, overpasses, false);
        level(graph, overpasses, true);
        if (round == kMostRepairs ||
            !repair_levels(graph, overpasses, round < kSwappingRounds, roads, notes, city.facts.skipped)) {
            break;
        }
        graph = {roads, notes};
    }

    std::unordered_set<std::string_view> cramped;
    for (const Overpass& overpass : overpasses) {
        const city::Road& road = *overpass.mover->road;
        const bool are_paths = overpass.mover->rank == Rank::foot && overpass.other->rank == Rank::foot;
        if (!are_paths && is_cramped(graph, overpass) && cramped.insert(road.source).second)
            warnings.add("bridges and tunnels with no room for their ramps have less clearance", road.source);
        if (storey_of(road) > 0) continue;
        for (const std::uint32_t spot : overpass.moved) graph.spots[spot].is_passed_over = true;
    }
    smooth(graph, overpasses);
    city.roads = cut_by_level(graph, roads);
}

}  // namespace sprawl::import::osm
