// Smooth lines for cars to follow.
#pragma once

#include <sprawl/city/detail/geometry/plane.h>
#include <sprawl/format/roads.h>

#include <optional>

namespace sprawl::city {

/// A place, and the way that something goes through it.
struct Bearing {
    Point position;
    Point forward;
};

struct CurvePoint : Bearing {
    double y = 0;
    double bank = 0;  ///< The rise for each metre to the right.
};
using Curve = std::vector<CurvePoint>;

/// Where the line on from `from` meets the line back from `to`, if that makes a clear corner.
[[nodiscard]] std::optional<Point> corner_between(const Bearing& from, const Bearing& to);
/// Adds the corners of a way from one bearing to the next, and then the next's own place.
void extend(std::vector<Point>& corners, const Bearing& from, const Bearing& to);

/// A level line with its corners rounded, and with points at most `spacing` apart. It cuts a right angle by about
/// `cut` metres, and blunter corners by less.
[[nodiscard]] Curve round_corners(std::span<const Point> corners, double cut, double spacing);
[[nodiscard]] double length_of(const Curve& curve);
[[nodiscard]] double tightest_radius(const Curve& curve);

/// Adds the fewest knots that follow the curve to within a few centimetres.
void add_knots(const Curve& curve, std::vector<format::LaneKnot>& knots);

[[nodiscard]] inline WorldPosition world_position(Point point, double y) {
    return translated({}, float3(float(point.x), float(y), float(point.z)));
}

}  // namespace sprawl::city
