#pragma once

#include <sprawl/city/detail/geometry/plane.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

struct GEOSContextHandle_HS;

namespace sprawl::city {

using Triangle = std::array<Point, 3>;
using Line = std::vector<Point>;

/// Polygon operations, done by GEOS. Every polygon that it returns is valid and oriented; an operation that fails
/// returns nothing. Threads: one job at a time.
class Overlay {
public:
    Overlay();
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// The area that any polygon encloses, even one that crosses itself.
    [[nodiscard]] std::vector<Polygon> repaired(const Polygon& polygon) const;
    [[nodiscard]] std::vector<Polygon> difference(const Polygon& polygon, std::span<const Polygon> removed) const;
    /// With every edge moved outwards, or inwards if `by` is negative.
    [[nodiscard]] std::vector<Polygon> offset(const Polygon& polygon, double by) const;
    /// The regions that lines enclose, once they are cut where they cross and snapped to a grid of `step`.
    [[nodiscard]] std::vector<Polygon> cut_into_faces(std::span<const Line> lines, double step) const;
    /// Anticlockwise, and using only the points of the polygon, which is valid and oriented.
    [[nodiscard]] std::vector<Triangle> triangles(const Polygon& polygon) const;

private:
    GEOSContextHandle_HS* context_;
};

/// A point well inside a valid polygon.
Point inner_point(const Polygon& polygon);

}  // namespace sprawl::city
