// Lines that should form loops, but that a mapper left open or the extract cut off.
#pragma once

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::osm {

/// More loose ends than this are left as they are: pairing them takes time that grows with the square.
constexpr std::size_t kMaxLooseEnds = 2000;

/// The points at which an odd number of the lines end.
[[nodiscard]] std::vector<Point> loose_ends(std::span<const Line> lines);

/// Lines that join the loose ends in pairs, nearest first. Given `bounds`, an end that is nearer to the border than to
/// a partner is led out over the border instead.
[[nodiscard]] std::vector<Line> closing_lines(std::span<const Line> lines, const Bounds* bounds = nullptr);

}  // namespace sprawl::import::osm
