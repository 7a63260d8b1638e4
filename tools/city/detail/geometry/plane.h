// Geometry on the map. "Left", "right" and "anticlockwise" are as seen from above.
#pragma once

#include <sprawl/city/description.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

namespace sprawl::city {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kDegree = kTurn / 360;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
constexpr Point operator-(Point a) { return {-a.x, -a.z}; }
constexpr Point operator*(Point a, double scale) { return {a.x * scale, a.z * scale}; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.z * b.z; }
/// Positive when `b` points to the left of `a`.
constexpr double leftward(Point a, Point b) { return a.z * b.x - a.x * b.z; }
constexpr Point right_of(Point direction) { return {-direction.z, direction.x}; }
constexpr Point between(Point a, Point b, double share = 0.5) { return a + (b - a) * share; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return length(b - a); }
/// East if the two coincide.
inline Point direction(Point from, Point to) {
    return from == to ? Point{1, 0} : (to - from) * (1 / distance(from, to));
}
/// Anticlockwise from east.
inline Point heading(double angle) { return {std::cos(angle), -std::sin(angle)}; }
/// From -pi to pi, anticlockwise.
inline double angle_between(Point from, Point to) { return std::atan2(leftward(from, to), dot(from, to)); }
inline double rounded(double value, double step) { return std::round(value / step) * step; }

constexpr Bounds kNoBounds{{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
constexpr Bounds joined(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.z, b.max.z)}};
}
constexpr Bounds grown(const Bounds& a, double by) { return {a.min - Point{by, by}, a.max + Point{by, by}}; }
constexpr Bounds around(Point centre, double reach) { return grown({centre, centre}, reach); }
constexpr Point centre(const Bounds& a) { return between(a.min, a.max); }
constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}
/// Leaves out the upper edges, so that bounds side by side share no point.
constexpr bool contains(const Bounds& a, Point point) {
    return point.x >= a.min.x && point.x < a.max.x && point.z >= a.min.z && point.z < a.max.z;
}
Bounds bounds_of(std::span<const Point> points);
/// Anticlockwise.
Ring corners(const Bounds& bounds);

/// Calls `visit(from, to)` for each edge of a ring, or of every ring of a polygon.
void for_each_edge(const Ring& ring, auto&& visit) {
    for (std::size_t index = 0; index < ring.size(); ++index) visit(ring[index], ring[(index + 1) % ring.size()]);
}
void for_each_ring(const Polygon& polygon, auto&& visit) {
    visit(polygon.outer);
    for (const Ring& hole : polygon.holes) visit(hole);
}
void for_each_edge(const Polygon& polygon, auto&& visit) {
    for_each_ring(polygon, [&](const Ring& ring) { for_each_edge(ring, visit); });
}

/// Positive for an anticlockwise ring.
double signed_area(const Ring& ring);
double area(const Polygon& polygon);
Point centroid(const Ring& ring);
/// For an anticlockwise ring that does not cross itself.
bool is_convex(const Ring& ring);
/// By winding number, so the ring may overlap itself.
bool contains(const Ring& ring, Point point);
bool contains(const Polygon& polygon, Point point);
/// Turns the outer ring anticlockwise and the holes clockwise, which puts the outside on the right of every edge.
void orient(Polygon& polygon);
/// Drops the points that lie within `tolerance` of the line between their neighbours.
Ring without_straight_points(const Ring& ring, double tolerance);

Point closest_on_segment(Point from, Point to, Point point);
double distance_to_edge(const Polygon& polygon, Point point);

/// A linear function of position.
struct Slope {
    Point gradient;
    double offset = 0;

    /// Measures distance along `way` from `origin`.
    static constexpr Slope from(Point origin, Point way) { return {way, -dot(way, origin)}; }
    constexpr double operator()(Point point) const { return dot(gradient, point) + offset; }
    constexpr Slope operator-() const { return {-gradient, -offset}; }
    constexpr Slope operator-(const Slope& other) const { return {gradient - other.gradient, offset - other.offset}; }
};

/// The part where `slope` is not positive; empty if there is none. Rings that share an edge cut it at the same point.
Ring clipped(const Ring& ring, const Slope& slope);
Ring clipped(Ring ring, const Bounds& bounds);

/// For each point of a line, the move that shifts both of its edges one metre to their right.
std::vector<Point> mitres(std::span<const Point> line, bool closed);
/// An anticlockwise ring with every edge moved outwards.
Ring expanded(const Ring& ring, double by);

/// A rectangle at any angle.
struct Box {
    Point centre;
    Point axis{1, 0};
    double half_length = 0;  ///< Along the axis.
    double half_width = 0;

    /// `along` and `across` run from -1 to 1 between the sides.
    [[nodiscard]] Point at(double along, double across) const {
        return centre + axis * (along * half_length) + right_of(axis) * (across * half_width);
    }
    [[nodiscard]] Ring corners() const { return {at(-1, 1), at(1, 1), at(1, -1), at(-1, -1)}; }
    [[nodiscard]] double area() const { return 4 * half_length * half_width; }
};

Box box_along(const Ring& ring, Point axis);
/// A tight box with its axis along its longer side.
Box fit_box(const Ring& ring);
/// The ellipse that touches a box's sides.
Ring ellipse(const Box& box, int sides);

}  // namespace sprawl::city
