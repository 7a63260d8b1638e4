#include <sprawl/import/osm/plane.h>

#include <algorithm>

namespace sprawl::import::osm {
namespace {

// Twice the signed area of a triangle.
double turn(Point first, Point second, Point third) {
    return (second.x - first.x) * (third.z - first.z) - (second.z - first.z) * (third.x - first.x);
}

double ring_area(const city::Ring& ring) {
    double doubled = 0;
    for (std::size_t index = 2; index < ring.size(); ++index) doubled += turn(ring[0], ring[index - 1], ring[index]);
    return std::abs(doubled) / 2;
}

bool ring_contains(const city::Ring& ring, Point point) {
    bool inside = false;
    for (std::size_t index = 0, previous = ring.size() - 1; index < ring.size(); previous = index++) {
        const Point from = ring[previous];
        const Point to = ring[index];
        if ((from.z > point.z) != (to.z > point.z)) inside ^= (turn(from, to, point) > 0) == (to.z > from.z);
    }
    return inside;
}

}  // namespace

void extend(Bounds& bounds, Point point) {
    bounds.min = {std::min(bounds.min.x, point.x), std::min(bounds.min.z, point.z)};
    bounds.max = {std::max(bounds.max.x, point.x), std::max(bounds.max.z, point.z)};
}

Bounds bounds_of(std::span<const Point> points) {
    Bounds bounds = kEmptyBounds;
    for (const Point point : points) extend(bounds, point);
    return bounds;
}

Bounds bounds_of(std::span<const Polygon> polygons) {
    Bounds bounds = kEmptyBounds;
    for (const Polygon& polygon : polygons) {
        for (const Point point : polygon.outer) extend(bounds, point);
    }
    return bounds;
}

Bounds extent_of(const city::Building& building) {
    Bounds bounds = bounds_of(building.outline);
    for (const city::BuildingPart& part : building.parts) {
        for (const Point point : part.polygon.outer) extend(bounds, point);
    }
    return bounds;
}

Bounds grown(const Bounds& bounds, double margin) {
    return {{bounds.min.x - margin, bounds.min.z - margin}, {bounds.max.x + margin, bounds.max.z + margin}};
}

Bounds overlap(const Bounds& first, const Bounds& second) {
    return {{std::max(first.min.x, second.min.x), std::max(first.min.z, second.min.z)},
            {std::min(first.max.x, second.max.x), std::min(first.max.z, second.max.z)}};
}

bool is_empty(const Bounds& bounds) { return bounds.min.x > bounds.max.x || bounds.min.z > bounds.max.z; }

bool contains(const Bounds& bounds, Point point) {
    return point.x >= bounds.min.x && point.x <= bounds.max.x && point.z >= bounds.min.z && point.z <= bounds.max.z;
}

bool contains(const Bounds& bounds, const Bounds& inner) {
    return contains(bounds, inner.min) && contains(bounds, inner.max);
}

Point centre_of(const Bounds& bounds) { return between(bounds.min, bounds.max, 0.5); }

Line border_of(const Bounds& bounds) {
    return {bounds.min, {bounds.max.x, bounds.min.z}, bounds.max, {bounds.min.x, bounds.max.z}, bounds.min};
}

double area_of(const Polygon& polygon) {
    double area = ring_area(polygon.outer);
    for (const city::Ring& hole : polygon.holes) area -= ring_area(hole);
    return area;
}

double area_of(std::span<const Polygon> polygons) {
    double area = 0;
    for (const Polygon& polygon : polygons) area += area_of(polygon);
    return area;
}

double length_of(std::span<const Point> line) {
    double length = 0;
    for (std::size_t index = 1; index < line.size(); ++index) length += distance(line[index - 1], line[index]);
    return length;
}

bool contains(const Polygon& polygon, Point point) {
    return ring_contains(polygon.outer, point) &&
           std::ranges::none_of(polygon.holes, [&](const city::Ring& hole) { return ring_contains(hole, point); });
}

bool contains(std::span<const Polygon> polygons, Point point) {
    return std::ranges::any_of(polygons, [&](const Polygon& polygon) { return contains(polygon, point); });
}

std::optional<Segment> clip_segment(Point from, Point to, const Bounds& bounds) {
    double enter = 0;
    double leave = 1;
    for (const auto axis : {&Point::x, &Point::z}) {
        const double step = to.*axis - from.*axis;
        const double to_min = bounds.min.*axis - from.*axis;
        const double to_max = bounds.max.*axis - from.*axis;
        if (step == 0) {
            if (to_min > 0 || to_max < 0) return std::nullopt;
            continue;
        }
        enter = std::max(enter, std::min(to_min / step, to_max / step));
        leave = std::min(leave, std::max(to_min / step, to_max / step));
    }
    if (enter >= leave) return std::nullopt;
    const auto at = [&](double share) {
        const Point point = between(from, to, share);
        return Point{std::clamp(point.x, bounds.min.x, bounds.max.x), std::clamp(point.z, bounds.min.z, bounds.max.z)};
    };
    return Segment{at(enter), at(leave)};
}

double angle_between(const Segment& first, const Segment& second) {
    const Point one{first.to.x - first.from.x, first.to.z - first.from.z};
    const Point other{second.to.x - second.from.x, second.to.z - second.from.z};
    return std::abs(std::atan2(turn({}, one, other), one.x * other.x + one.z * other.z));
}

bool cross(const Segment& first, const Segment& second) {
    const auto parts = [](const Segment& line, const Segment& ends) {
        return (turn(line.from, line.to, ends.from) > 0) != (turn(line.from, line.to, ends.to) > 0);
    };
    return parts(first, second) && parts(second, first);
}

std::optional<double> distance_abreast(const Segment& segment, Point point) {
    const auto [from, to] = segment;
    const double length = distance(from, to);
    const double along = ((to.x - from.x) * (point.x - from.x) + (to.z - from.z) * (point.z - from.z)) / length;
    return along >= 0 && along <= length ? std::optional{std::abs(turn(from, to, point)) / length} : std::nullopt;
}

bool crosses_oddly(Point from, Point to, std::span<const Line> lines) {
    bool odd = false;
    for (const Line& line : lines) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            odd ^= cross({from, to}, {line[index - 1], line[index]});
        }
    }
    return odd;
}

}  // namespace sprawl::import::osm
