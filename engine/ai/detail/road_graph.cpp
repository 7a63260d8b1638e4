#include <sprawl/ai/detail/road_graph.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace sprawl::ai::detail {
namespace {

constexpr float kSharpestTurnCosine = -0.5f;
/// Rules are kept if they leave a circuit of this share of the roads' length.
constexpr double kLeastCircuitShare = 0.2;
/// Circuits shorter than this share of the longest are traps, such as a car park with no way out.
constexpr double kLeastShareOfLongest = 0.25;
constexpr double kShortestCircuitMetres = 10;
constexpr std::uint32_t kNoCircuit = ~0u;

}  // namespace

RoadGraph::RoadGraph(const format::Roads& roads, memory::Pool& pool) : roads_{roads}, pool_{pool} {
    const auto legs = std::views::iota(Leg{0}, static_cast<Leg>(roads.links.size() * 2));
    if (legs.empty()) return;

    const auto start_point = [this](Leg leg) { return end_point(reversed(leg)); };
    first_leaving_.resize(roads.points.size() + 1);
    for (const Leg leg : legs) ++first_leaving_[start_point(leg)];
    std::partial_sum(first_leaving_.begin(), first_leaving_.end(), first_leaving_.begin());
    leaving_.resize(legs.size());
    for (const Leg leg : legs | std::views::reverse) leaving_[--first_leaving_[start_point(leg)]] = leg;

    double road_metres = 0;
    for (Leg leg = 0; leg < legs.size(); leg += 2) road_metres += length(span(leg));

    for (const Rules rules : {Rules::strict, Rules::use_closed_roads, Rules::ignore_one_way, Rules::allow_u_turns}) {
        rules_ = rules;
        const Vector<double> lengths = label_circuits();
        const double longest = std::ranges::max(lengths);
        if (rules != Rules::allow_u_turns && longest < max(road_metres * kLeastCircuitShare, kShortestCircuitMetres)) {
            continue;
        }
        const double shortest_kept = max(longest * kLeastShareOfLongest, kShortestCircuitMetres);
        for (const Leg leg : legs) {
            if (lengths[circuit_[leg]] >= shortest_kept) drivable_.push_back(leg);
        }
        return;
    }
}

float3 RoadGraph::heading(Leg leg) const {
    const float3 level = span(leg) * float3(1.0f, 0.0f, 1.0f);
    return length(level) > 0.0f ? normalize(level) : float3{};
}

std::span<const Leg> RoadGraph::leaving(std::uint32_t point) const {
    return {leaving_.data() + first_leaving_[point], leaving_.data() + first_leaving_[point + 1]};
}

bool RoadGraph::may_turn(Leg from, Leg to) const {
    if (rules_ == Rules::allow_u_turns) return true;
    if (rules_ == Rules::strict && (link(to).flags & format::kRoadClosed) != 0) return false;
    if (rules_ <= Rules::use_closed_roads && to % 2 == 1 && (link(to).flags & format::kRoadOneWay) != 0) return false;
    return to != reversed(from) && dot(heading(from), heading(to)) > kSharpestTurnCosine;
}

Vector<Leg> RoadGraph::legs_in_finishing_order() const {
    struct Visit {
        Leg leg;
        std::uint32_t turns_tried;
    };
    Vector<Leg> finished{pool_};
    Vector<bool> seen(leaving_.size(), false, pool_);
    Vector<Visit> stack{pool_};
    const auto enter = [&](Leg leg) {
        if (!std::exchange(seen[leg], true)) stack.push_back({leg, 0});
    };
    for (Leg root = 0; root < leaving_.size(); ++root) {
        enter(root);
        while (!stack.empty()) {
            const Leg leg = stack.back().leg;
            const std::span<const Leg> turns = leaving(end_point(leg));
            if (stack.back().turns_tried == turns.size()) {
                finished.push_back(leg);
                stack.pop_back();
            } else if (const Leg next = turns[stack.back().turns_tried++]; may_turn(leg, next)) {
                enter(next);
            }
        }
    }
    return finished;
}

/// Kosaraju's strongly connected components. Gives each one's length, which is zero for a leg on its own.
Vector<double> RoadGraph::label_circuits() {
    const Vector<Leg> finished = legs_in_finishing_order();
    circuit_.assign(leaving_.size(), kNoCircuit);
    Vector<double> lengths{pool_};
    Vector<Leg> members{pool_};
    for (const Leg root : finished | std::views::reverse) {
        if (circuit_[root] != kNoCircuit) continue;
        circuit_[root] = static_cast<std::uint32_t>(lengths.size());
        members.assign(1, root);
        double metres = 0;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Leg leg = members[next];
            metres += length(span(leg));
            for (const Leg away : leaving(end_point(reversed(leg)))) {
                const Leg before = reversed(away);
                if (circuit_[before] != kNoCircuit || !may_turn(before, leg)) continue;
                circuit_[before] = circuit_[root];
                members.push_back(before);
            }
        }
        lengths.push_back(members.size() > 1 ? metres : 0);
    }
    return lengths;
}

}  // namespace sprawl::ai::detail
