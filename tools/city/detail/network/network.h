#pragma once

#include <sprawl/city/detail/site/site.h>

namespace sprawl::city {

/// The roads stay in memory while a world is open. Past this, paths and then the least streets get no traffic or
/// people.
constexpr std::size_t kMostNetworkBytes = 72'000'000;

/// The centre lines, lanes and pavements of what the builder draws.
[[nodiscard]] prefab::RoadNetwork build_network(const Site& site, std::size_t most_bytes = kMostNetworkBytes);

}  // namespace sprawl::city
