#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/site/density.h>

namespace sprawl::city {

Density::Density(const Bounds& extent, const std::vector<Building>& buildings)
    : origin_{std::floor(extent.min.x / kCell) * kCell, std::floor(extent.min.z / kCell) * kCell},
      columns_(std::size_t((extent.max.x - origin_.x) / kCell) + 2),
      rows_(std::size_t((extent.max.z - origin_.z) / kCell) + 2),
      heights_(columns_ * rows_) {
    const auto add = [&](const Polygon& plan, const Massing& massing) {
        if (plan.outer.empty()) return;
        const Point place = (plan.outer[0] - origin_) * (1 / kCell);
        heights_[cell(std::round(place.x), std::round(place.z))] +=
            area(plan) * std::max(massing.height - massing.min_height, 0.0f) / (kCell * kCell);
    };
    for (const Building& building : buildings) {
        for (const BuildingPart& part : building.parts) add(part.polygon, part.massing);
        if (!building.parts.empty()) continue;
        for (const Polygon& plan : building.outline) add(plan, building.massing);
    }
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 0}, Point{0, 1}}) {
        const std::vector<double> sharp = heights_;
        for (double row = 0; row < double(rows_); ++row) {
            for (double column = 0; column < double(columns_); ++column) {
                heights_[cell(column, row)] = (sharp[cell(column - step.x, row - step.z)] + sharp[cell(column, row)] +
                                               sharp[cell(column + step.x, row + step.z)]) /
                                              3;
            }
        }
    }
}

std::size_t Density::cell(double column, double row) const {
    return std::size_t(std::clamp(row, 0.0, double(rows_ - 1))) * columns_ +
           std::size_t(std::clamp(column, 0.0, double(columns_ - 1)));
}

double Density::mean_height(Point point) const {
    const Point place = (point - origin_) * (1 / kCell);
    const double column = std::floor(place.x), row = std::floor(place.z);
    const auto along = [&](double line) {
        return std::lerp(heights_[cell(column, line)], heights_[cell(column + 1, line)], place.x - column);
    };
    return std::lerp(along(row), along(row + 1), place.z - row);
}

double Density::bustle(Point point) const {
    constexpr double kDowntownHeight = 26;
    return ramp(kUrbanHeight, kDowntownHeight, mean_height(point));
}

std::vector<Ring> Density::urban_land(const Bounds& region) const {
    std::vector<Ring> rings;
    bool all_urban = true;
    for (double z = std::floor(region.min.z / kCell) * kCell; z < region.max.z; z += kCell) {
        for (double x = std::floor(region.min.x / kCell) * kCell; x < region.max.x; x += kCell) {
            Ring ring;
            for_each_edge(corners({{x, z}, {x + kCell, z + kCell}}), [&](Point from, Point to) {
                const double at_from = mean_height(from) - kUrbanHeight, at_to = mean_height(to) - kUrbanHeight;
                all_urban = all_urban && at_from > 0;
                if (at_from > 0) ring.push_back(from);
                if ((at_from > 0) != (at_to > 0)) ring.push_back(between(from, to, at_from / (at_from - at_to)));
            });
            if (!ring.empty()) rings.push_back(std::move(ring));
        }
    }
    return all_urban ? std::vector<Ring>{corners(grown(region, 1))} : rings;
}

}  // namespace sprawl::city
