#pragma once

#include <sprawl/city/description.h>

#include <span>

namespace sprawl::import::osm {

/// Gives a height to each building and part that has none, from its use and its neighbours, and to what the parts leave
/// of an outline. Every building needs an outline or a part.
void settle_heights(std::span<city::Building> buildings);

}  // namespace sprawl::import::osm
