#pragma once

#include <sprawl/city/detail/geometry/plane.h>

namespace sprawl::city {

/// How built-up each neighbourhood is, averaged over a few blocks. Threads: read-only once made.
class Density {
public:
    Density(const Bounds& extent, const std::vector<Building>& buildings);

    /// Whether the land between the streets is paved.
    [[nodiscard]] bool is_urban(Point point) const { return mean_height(point) > kUrbanHeight; }
    /// Whether there are houses enough about for the open land between them to be gardens.
    [[nodiscard]] bool is_settled(Point point) const { return mean_height(point) > kUrbanHeight / 4; }
    /// 0 in a suburb and 1 among towers.
    [[nodiscard]] double bustle(Point point) const;
    /// Convex rings that cover the urban land in a region.
    [[nodiscard]] std::vector<Ring> urban_land(const Bounds& region) const;

private:
    static constexpr double kCell = 64;
    static constexpr double kUrbanHeight = 3.2;

    /// The buildings' volume over the area of the land.
    [[nodiscard]] double mean_height(Point point) const;
    [[nodiscard]] std::size_t cell(double column, double row) const;

    Point origin_;
    std::size_t columns_;
    std::size_t rows_;
    std::vector<double> heights_;
};

}  // namespace sprawl::city
