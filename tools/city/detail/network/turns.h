#pragma once

#include <sprawl/city/detail/network/lanes.h>
#include <sprawl/city/detail/network/walks.h>

namespace sprawl::city {

/// Joins the lanes, which are stored already in the same order. Adds the junctions, their turns and their signals, and
/// finds what each turn and crossing conflicts with.
void add_junctions(const StretchMap& map, std::span<const LaneDraft> lanes, std::span<const std::vector<Zebra>> zebras,
                   prefab::RoadNetwork& network);

}  // namespace sprawl::city
