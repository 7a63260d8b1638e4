#pragma once

#include <sprawl/format/roads.h>
#include <sprawl/memory/containers.h>

#include <cstdint>
#include <span>

namespace sprawl::ai::detail {

/// A link driven one way: twice the link's index, plus one when driven from its `to` to its `from`.
using Leg = std::uint32_t;

/// The roads as legs and turns, cut down to where a car can drive for ever.
/// It keeps off closed roads, obeys one-way streets and makes no U-turn, unless that would leave too little of them.
class RoadGraph {
public:
    RoadGraph(const format::Roads& roads, memory::Pool& pool);

    /// Every leg from which the drive can go on for ever, on a large part of the network. Empty if there is no road.
    [[nodiscard]] std::span<const Leg> drivable() const { return drivable_; }

    /// Calls `visit` with each drivable leg that may follow this one. A drivable leg has at least one.
    template <class Visit>
    void for_each_turn(Leg leg, Visit visit) const {
        for (const Leg next : leaving(end_point(leg))) {
            if (circuit_[next] == circuit_[leg] && may_turn(leg, next)) visit(next);
        }
    }

    [[nodiscard]] const format::RoadLink& link(Leg leg) const { return roads_.links[leg / 2]; }
    [[nodiscard]] WorldPosition start(Leg leg) const { return roads_.points[end_point(reversed(leg))]; }
    [[nodiscard]] WorldPosition end(Leg leg) const { return roads_.points[end_point(leg)]; }
    [[nodiscard]] float3 span(Leg leg) const { return offset_between(start(leg), end(leg)); }
    /// Level, and of length 1; zero for a leg that covers no ground.
    [[nodiscard]] float3 heading(Leg leg) const;

private:
    enum class Rules : std::uint8_t { strict, use_closed_roads, ignore_one_way, allow_u_turns };

    static Leg reversed(Leg leg) { return leg ^ 1; }
    [[nodiscard]] std::uint32_t end_point(Leg leg) const { return leg % 2 == 0 ? link(leg).to : link(leg).from; }
    [[nodiscard]] std::span<const Leg> leaving(std::uint32_t point) const;
    [[nodiscard]] bool may_turn(Leg from, Leg to) const;

    [[nodiscard]] Vector<Leg> legs_in_finishing_order() const;
    [[nodiscard]] Vector<double> label_circuits();

    format::Roads roads_;
    memory::Pool& pool_;
    Rules rules_ = Rules::strict;
    Vector<std::uint32_t> first_leaving_{pool_};  ///< By point, into `leaving_`.
    Vector<Leg> leaving_{pool_};
    Vector<std::uint32_t> circuit_{pool_};  ///< By leg. Legs of one circuit can all be reached from each other.
    Vector<Leg> drivable_{pool_};
};

}  // namespace sprawl::ai::detail
