#include <sprawl/import/osm/loose_ends.h>
#include <sprawl/import/osm/polygons.h>
#include <sprawl/import/osm/shores.h>

#include <algorithm>

namespace sprawl::import::osm {
namespace {

// Piers and houseboats put some buildings in real water, but a suburb has twenty to the hectare.
constexpr double kMostDrySpotsPerSquareMetre = 1e-4;
constexpr double kDrySpotsAlwaysAllowed = 4;

// The regions into which the shores divide the bounds.
std::vector<Polygon> divide(std::vector<Line>& shores, const Bounds& bounds) {
    shores.append_range(closing_lines(shores, &bounds));
    shores.push_back(border_of(bounds));
    std::vector<Polygon> faces = faces_between(shores);
    shores.pop_back();
    std::erase_if(faces, [&](const Polygon& face) { return !contains(bounds, point_inside(face)); });
    return faces;
}

double count_inside(std::span<const Polygon> polygons, std::span<const Point> spots) {
    const Bounds bounds = bounds_of(polygons);
    return static_cast<double>(
        std::ranges::count_if(spots, [&](Point spot) { return contains(bounds, spot) && contains(polygons, spot); }));
}

bool is_built_up(std::span<const Polygon> polygons, std::span<const Point> dry_spots) {
    return count_inside(polygons, dry_spots) > kDrySpotsAlwaysAllowed + kMostDrySpotsPerSquareMetre * area_of(polygons);
}

// Whether more of the coast has the face on its right than on its left. A sample of a long coast settles that.
bool is_seaward(const Polygon& face, std::span<const Line> coastlines) {
    constexpr double kStepAside = 0.01;
    constexpr std::size_t kSamples = 1000;
    const Bounds bounds = grown(bounds_of(face.outer), 1);
    std::vector<Segment> near;
    for (const Line& line : coastlines) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            const auto part = clip_segment(line[index - 1], line[index], bounds);
            if (part && distance(part->from, part->to) > kStepAside) near.push_back(*part);
        }
    }
    double lead = 0;
    for (std::size_t index = 0; index < near.size(); index += near.size() / kSamples + 1) {
        const auto [from, to] = near[index];
        const double length = distance(from, to);
        const Point middle = between(from, to, 0.5);
        const Point right{(from.z - to.z) / length * kStepAside, (to.x - from.x) / length * kStepAside};
        if (contains(face, {middle.x + right.x, middle.z + right.z})) lead += length;
        if (contains(face, {middle.x - right.x, middle.z - right.z})) lead -= length;
    }
    return lead > 0;
}

}  // namespace

std::vector<Polygon> sea_beside(std::vector<Line> coastlines, const Bounds& bounds, std::span<const Point> dry_spots) {
    const std::size_t mapped = coastlines.size();
    if (mapped == 0) return {};
    std::vector<Polygon> faces = divide(coastlines, bounds);
    std::erase_if(faces, [&](const Polygon& face) {
        return !is_seaward(face, std::span{coastlines}.first(mapped)) || is_built_up({&face, 1}, dry_spots);
    });
    return faces;
}

std::vector<Polygon> water_between(std::vector<Line> banks, const Bounds& bounds, std::span<const Point> dry_spots) {
    const std::vector<Polygon> faces = divide(banks, bounds);
    if (faces.size() < 2) return {};
    const Point reference = point_inside(faces.front());
    std::array<std::vector<Polygon>, 2> sides;
    for (const Polygon& face : faces) sides[crosses_oddly(reference, point_inside(face), banks)].push_back(face);

    const auto dryness = [&](const std::vector<Polygon>& side) {
        const double area = area_of(side);
        return std::pair{area > 0 ? count_inside(side, dry_spots) / area : 0, area};
    };
    const std::vector<Polygon>& water = sides[dryness(sides[1]) < dryness(sides[0])];
    return is_built_up(water, dry_spots) ? std::vector<Polygon>{} : merged(water);
}

}  // namespace sprawl::import::osm
