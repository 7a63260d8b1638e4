#pragma once

#include <sprawl/format/roads.h>

namespace sprawl::format {

/// Roads with one of every kind of record, beside these centre lines.
inline Roads two_lanes_and_a_crossing(std::span<const WorldPosition> points, std::span<const RoadLink> links) {
    constexpr auto at = [](int x, int z) { return WorldPosition{{x << 17, 0, z << 17}}; };
    constexpr auto knot = [at](int x, int metres) {
        return LaneKnot{at(x, 0), {32767, 0}, std::uint16_t(32 * metres)};
    };
    static constexpr std::array kKnots{knot(0, 0), knot(20, 20), knot(26, 0), knot(50, 24), knot(20, 0), knot(26, 6)};
    static constexpr std::array kLanes{
        Lane{.first_next = 2, .junction = 0, .knot_count = 2, .next_count = 1, .kmh = 50},
        Lane{.first_knot = 2, .knot_count = 2, .kmh = 50},
        Lane{4, 1, 0, 2, 1, kLaneIsTurn, 30},
    };
    static constexpr std::array kJunctions{Junction{2, 1, kJunctionHasSignals}};
    static constexpr std::array kWalkPoints{at(0, 5), at(23, 5), at(23, -5)};
    static constexpr std::array kWalks{Walk{0, 1, kNoRoadIndex, 9, 25, 200}, Walk{1, 2, 0, 13}};
    static constexpr std::array kCrossings{Crossing{1, 0, 0, {2.5f, 2.5f}}};
    static constexpr std::array kSignals{Signal{at(20, 3), {-1, 0}}};
    static constexpr std::array kNames{StreetName{0, 9}, StreetName{9, 9}};
    return {points, links,      kKnots,   kLanes, kJunctions,        kWalkPoints,
            kWalks, kCrossings, kSignals, kNames, "Elm AlleyÅsgränd"};
}

}  // namespace sprawl::format
