// Simple 3D Buildings tags, for outlines and parts alike.
#pragma once

#include <sprawl/import/osm/plane.h>
#include <sprawl/import/osm/tag_values.h>

namespace sprawl::import::osm {

constexpr float kLevelHeight = 3;

[[nodiscard]] bool is_underground_structure(const Tags& tags);
[[nodiscard]] city::BuildingUse read_use(const Tags& tags);
[[nodiscard]] city::Appearance read_appearance(const ValueReader& values);

/// The height is 0 where the tags give neither it nor the levels. Call settle_massing() once there is one.
[[nodiscard]] city::Massing read_massing(const ValueReader& values, const Polygon& plan);

/// Makes the underside and the roof fit under the top.
void settle_massing(city::Massing& massing);

}  // namespace sprawl::import::osm
