// Operations that make polygons, done by GEOS. Results are valid, and their rings do not repeat the first point.
// Where GEOS gives up, the result is empty.
#pragma once

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::osm {

/// Whether the lines cross more than 1,000 times. Regions grow with the square of a scribble's length, so ask first.
[[nodiscard]] bool is_tangled(std::span<const Line> lines);

/// Every region that the lines enclose, cut wherever they meet or cross.
[[nodiscard]] std::vector<Polygon> faces_between(std::span<const Line> lines);

/// What an odd number of the loops that the lines form surrounds. They may touch, cross and come in any order.
[[nodiscard]] std::vector<Polygon> enclosed_by(std::span<const Line> lines);

/// What closed loops wind round more often one way than the other, as the outlines of a font do.
[[nodiscard]] std::vector<Polygon> wound_round(std::span<const Line> loops);

[[nodiscard]] std::vector<Polygon> merged(std::span<const Polygon> polygons);
[[nodiscard]] std::vector<Polygon> clipped(const Polygon& polygon, const Bounds& bounds);
[[nodiscard]] std::vector<Polygon> shared_by(const Polygon& polygon, std::span<const Polygon> others);
[[nodiscard]] std::vector<Polygon> without(const Polygon& polygon, std::span<const Polygon> others);
[[nodiscard]] std::vector<Polygon> widened(const Line& line, double width);

/// A point well inside a valid polygon.
[[nodiscard]] Point point_inside(const Polygon& polygon);

}  // namespace sprawl::import::osm
