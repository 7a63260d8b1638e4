#pragma once

#include <sprawl/city/detail/geometry/plane.h>

#include <array>

namespace sprawl::city {

/// The height field as flat triangles, two to a cell, so that whatever is draped on it lies exactly in its surface.
/// Threads: read-only. The field outlives it.
class Terrain {
public:
    explicit Terrain(const HeightField& field);

    [[nodiscard]] double height(Point point) const;
    /// Smooth across the triangles.
    [[nodiscard]] float3 normal(Point point) const;
    [[nodiscard]] bool is_level(const Bounds& region) const;
    /// Cuts a convex ring where the ground bends.
    [[nodiscard]] std::vector<Ring> flat_pieces(const Ring& convex) const;
    /// Both ends of a line, and the points between them where the ground bends.
    [[nodiscard]] std::vector<Point> bends(Point from, Point to) const;

private:
    [[nodiscard]] double sample(double column, double row) const;
    /// Measures, in cells, across each of the three sets of parallel lines that bound the triangles.
    [[nodiscard]] std::array<Slope, 3> creases() const;

    const HeightField& field_;
    std::size_t rows_;
};

}  // namespace sprawl::city
