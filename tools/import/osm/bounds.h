// How much of a map becomes the world.
#pragma once

#include <sprawl/import/detail/warnings.h>
#include <sprawl/import/osm/plane.h>

namespace sprawl::import::osm {

constexpr std::string_view kTrailing =
    "roads and areas that trail beyond the built area were clipped (--bbox chooses the area)";

/// The built area and its outskirts, within the world's limit. Where buildings are few, all that the map holds there.
/// Empty if that is nothing.
[[nodiscard]] Bounds natural_bounds(const city::Description& city);

/// Cuts roads and areas at `city.bounds`, and drops what lies outside. A building stays whole if its middle is inside.
/// Unless the user `chose` the bounds, it warns of what was cut, and lists lost buildings as skipped.
void fit_to_bounds(city::Description& city, bool chose, Warnings& warnings);

}  // namespace sprawl::import::osm
