#pragma once

#include <sprawl/city/detail/geometry/plane.h>

#include <vector>

namespace sprawl::city {

/// A cut across a path.
struct Section {
    Point position;
    Point right;         ///< Moves one metre away from the path; longer than 1 at a bend.
    double station = 0;  ///< Metres from the start.

    [[nodiscard]] Point at(double offset) const { return position + right * offset; }
    [[nodiscard]] Point forward() const { return -right_of(right); }
};

/// A line measured along its length.
class Path {
public:
    /// Needs two or more points, each apart from the one before.
    explicit Path(const std::vector<Point>& points);

    [[nodiscard]] double length() const { return bends_.back().station; }
    [[nodiscard]] const std::vector<Section>& bends() const { return bends_; }
    /// Carries straight on beyond the ends.
    [[nodiscard]] Section at(double station) const;
    /// Both ends, the bends between them, and enough more that none are over `spacing` apart.
    [[nodiscard]] std::vector<Section> sections(double from, double to, double spacing = kInfinity) const;
    /// The outline of a band along the path, reaching `overrun` past each end. It overlaps itself at tight bends.
    [[nodiscard]] Ring ribbon(double half_width, double overrun = 0) const;

private:
    std::vector<Section> bends_;
};

}  // namespace sprawl::city
