// Where on Earth a world lies.
#pragma once

#include <sprawl/core/result.h>
#include <sprawl/import/osm.h>
#include <sprawl/import/osm/extract.h>
#include <sprawl/import/projection.h>

namespace sprawl::import::osm {

/// How far a map reaches from its origin: positions end at 16,384 m, and roads and trees need room to spread.
constexpr double kReach = 16300;
constexpr city::Bounds kWorldBounds{{-kReach, -kReach}, {kReach, kReach}};

/// The middle of the densest town in an extract that has at least one node. Stray buildings do not move it.
[[nodiscard]] prefab::GeoOrigin town_centre(const Extract& extract);

/// Fails with `bad_input`, without naming a file, if the box has no area or lies off the globe.
[[nodiscard]] Result<prefab::GeoOrigin> box_centre(const GeoBox& box);

/// The least bounds that hold a valid box, cut to kWorldBounds.
[[nodiscard]] city::Bounds box_bounds(const GeoBox& box, const LocalProjection& projection);

}  // namespace sprawl::import::osm
