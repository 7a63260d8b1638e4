#include <sprawl/city/detail/site/terrain.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

/// Calls `visit` with each whole number that lies clearly between two values.
void for_each_whole(double low, double high, auto&& visit) {
    constexpr double kSlack = 1e-6;
    for (double whole = std::ceil(low + kSlack); whole < high - kSlack; ++whole) visit(whole);
}

}  // namespace

Terrain::Terrain(const HeightField& field)
    : field_(field), rows_(field.columns == 0 || !(field.spacing >= 1) ? 0 : field.heights.size() / field.columns) {}

double Terrain::sample(double column, double row) const {
    return field_.heights[std::size_t(std::clamp(row, 0.0, double(rows_ - 1))) * field_.columns +
                          std::size_t(std::clamp(column, 0.0, field_.columns - 1.0))];
}

std::array<Slope, 3> Terrain::creases() const {
    const double scale = 1 / field_.spacing;
    return {Slope::from(field_.origin, {scale, 0}), Slope::from(field_.origin, {0, scale}),
            Slope::from(field_.origin, {scale, -scale})};
}

double Terrain::height(Point point) const {
    if (rows_ == 0) return 0;
    const Point cells = (point - field_.origin) * (1 / field_.spacing);
    const double column = std::floor(cells.x), row = std::floor(cells.z);
    const double east = cells.x - column, south = cells.z - row;
    const double first = sample(column, row), last = sample(column + 1, row + 1);
    const double middle = east > south ? sample(column + 1, row) : sample(column, row + 1);
    return first + (middle - first) * std::max(east, south) + (last - middle) * std::min(east, south);
}

float3 Terrain::normal(Point point) const {
    if (rows_ == 0) return {0, 1, 0};
    const double reach = field_.spacing / 2;
    const auto fall = [&](Point way) { return float(height(point - way * reach) - height(point + way * reach)); };
    return normalize(float3(fall({1, 0}), float(2 * reach), fall({0, 1})));
}

bool Terrain::is_level(const Bounds& region) const {
    if (rows_ == 0) return true;
    const Point low = (region.min - field_.origin) * (1 / field_.spacing);
    const Point high = (region.max - field_.origin) * (1 / field_.spacing);
    const double level = sample(std::floor(low.x), std::floor(low.z));
    for (double row = std::floor(low.z); row < high.z + 1; ++row) {
        for (double column = std::floor(low.x); column < high.x + 1; ++column) {
            if (sample(column, row) != level) return false;
        }
    }
    return true;
}

std::vector<Ring> Terrain::flat_pieces(const Ring& convex) const {
    std::vector<Ring> pieces{convex};
    if (convex.empty() || is_level(bounds_of(convex))) return pieces;
    for (const Slope& crease : creases()) {
        std::vector<Ring> finer;
        for (Ring& rest : pieces) {
            if (rest.empty()) continue;
            const auto [low, high] = std::ranges::minmax(rest, {}, crease);
            for_each_whole(crease(low), crease(high), [&](double whole) {
                const Slope side{crease.gradient, crease.offset - whole};
                finer.push_back(clipped(rest, side));
                rest = clipped(rest, -side);
            });
            finer.push_back(std::move(rest));
        }
        pieces = std::move(finer);
    }
    return pieces;
}

std::vector<Point> Terrain::bends(Point from, Point to) const {
    std::vector<Point> points{from, to};
    if (is_level(bounds_of(points))) return points;
    for (const Slope& crease : creases()) {
        const double start = crease(from), end = crease(to);
        for_each_whole(std::min(start, end), std::max(start, end),
                       [&](double whole) { points.push_back(between(from, to, (whole - start) / (end - start))); });
    }
    std::ranges::sort(points, {}, Slope::from(from, to - from));
    return points;
}

}  // namespace sprawl::city
