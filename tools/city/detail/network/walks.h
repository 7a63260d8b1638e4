#pragma once

#include <sprawl/city/detail/network/stretches.h>

namespace sprawl::city {

/// The part of a crossing that is on the carriageway.
struct Zebra {
    std::uint32_t crossing = 0;
    Point from;
    Point to;
};

/// Adds the pavements, paths and crossings, with no conflicts yet. Gives the crossings by junction.
[[nodiscard]] std::vector<std::vector<Zebra>> add_walks(const StretchMap& map, bool with_paths,
                                                        prefab::RoadNetwork& network);

}  // namespace sprawl::city
