#pragma once

#include <sprawl/city/detail/site/street_map.h>

#include <unordered_map>

namespace sprawl::city {

/// One end of a street.
struct Arm {
    Street* street;
    std::size_t end;
};

/// Rounds the corners between streets that meet at one point, and decides their setbacks, crossings and signals.
void shape_junction(std::vector<Arm> arms, bool mapped_signals);

/// Where a vertex stands on a bridge that is long enough to climb clear of the ground.
struct DeckPoint {
    double run = kInfinity;  ///< Along the bridge to the ground.
    double height = 0;       ///< That the bridge climbs to.
};

constexpr double kRampRunPerMetre = 11;

/// By vertex id. Shorter bridges are left out: they lie on the ground, like causeways.
std::unordered_map<std::int64_t, DeckPoint> find_decks(const std::vector<Road>& roads);

}  // namespace sprawl::city
