// Measurements and simple tests on the map's plane.
#pragma once

#include <sprawl/city/description.h>

#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace sprawl::import::osm {

using city::Bounds;
using city::Point;
using city::Polygon;
using Line = std::vector<Point>;

constexpr Bounds kEmptyBounds{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

[[nodiscard]] inline double distance(Point from, Point to) { return std::hypot(to.x - from.x, to.z - from.z); }
[[nodiscard]] inline Point between(Point from, Point to, double share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.z, to.z, share)};
}
[[nodiscard]] inline bool comes_before(Point first, Point second) {
    return first.x != second.x ? first.x < second.x : first.z < second.z;
}

void extend(Bounds& bounds, Point point);
[[nodiscard]] Bounds bounds_of(std::span<const Point> points);
[[nodiscard]] Bounds bounds_of(std::span<const Polygon> polygons);
[[nodiscard]] Bounds extent_of(const city::Building& building);
[[nodiscard]] Bounds grown(const Bounds& bounds, double margin);
/// What lies in both, which may be empty.
[[nodiscard]] Bounds overlap(const Bounds& first, const Bounds& second);
[[nodiscard]] bool is_empty(const Bounds& bounds);
[[nodiscard]] bool contains(const Bounds& bounds, Point point);
[[nodiscard]] bool contains(const Bounds& bounds, const Bounds& inner);
[[nodiscard]] Point centre_of(const Bounds& bounds);
/// Closed: the first corner is repeated.
[[nodiscard]] Line border_of(const Bounds& bounds);

[[nodiscard]] double area_of(const Polygon& polygon);
[[nodiscard]] double area_of(std::span<const Polygon> polygons);
[[nodiscard]] double length_of(std::span<const Point> line);
[[nodiscard]] bool contains(const Polygon& polygon, Point point);
[[nodiscard]] bool contains(std::span<const Polygon> polygons, Point point);

struct Segment {
    Point from;
    Point to;
};

/// From 0 to pi.
[[nodiscard]] double angle_between(const Segment& first, const Segment& second);
/// Whether they pass through each other. An end on the other counts as lying on one side of it.
[[nodiscard]] bool cross(const Segment& first, const Segment& second);
/// How far a point is to either side of a segment; nothing if it is off one of its ends.
[[nodiscard]] std::optional<double> distance_abreast(const Segment& segment, Point point);

/// The part of a segment inside the bounds. An end that is inside stays exactly as it is.
[[nodiscard]] std::optional<Segment> clip_segment(Point from, Point to, const Bounds& bounds);

/// Whether the straight path between two points crosses the lines an odd number of times.
[[nodiscard]] bool crosses_oddly(Point from, Point to, std::span<const Line> lines);

}  // namespace sprawl::import::osm
