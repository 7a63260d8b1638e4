#pragma once

#include <sprawl/city/detail/network/stretches.h>

namespace sprawl::city {

struct Zebra {
    std::uint32_t crossing = 0;
    Point from;  ///< These two are at the kerbs,
    Point to;
    Point start;  ///< and these on the pavements.
    Point end;
};

/// Adds the pavements, paths and crossings, with no conflicts yet. Gives the crossings by junction.
[[nodiscard]] std::vector<std::vector<Zebra>> add_walks(const StretchMap& map, bool with_paths,
                                                        prefab::RoadNetwork& network);

}  // namespace sprawl::city
