#include <sprawl/city/detail/geometry/plane.h>

namespace sprawl::city {

Bounds bounds_of(std::span<const Point> points) {
    Bounds bounds = kNoBounds;
    for (const Point point : points) bounds = joined(bounds, {point, point});
    return bounds;
}

Ring corners(const Bounds& bounds) {
    return {bounds.min, {bounds.min.x, bounds.max.z}, bounds.max, {bounds.max.x, bounds.min.z}};
}

double signed_area(const Ring& ring) {
    double twice = 0;
    for_each_edge(ring, [&](Point from, Point to) { twice += leftward(from - ring[0], to - ring[0]); });
    return twice / 2;
}

double area(const Polygon& polygon) {
    double total = std::abs(signed_area(polygon.outer));
    for (const Ring& hole : polygon.holes) total -= std::abs(signed_area(hole));
    return total;
}

Point centroid(const Ring& ring) {
    const double whole = signed_area(ring);
    if (whole == 0) return centre(bounds_of(ring));
    Point sum;
    for_each_edge(ring, [&](Point from, Point to) {
        sum = sum + (from + to - ring[0] * 2) * leftward(from - ring[0], to - ring[0]);
    });
    return ring[0] + sum * (1 / (6 * whole));
}

bool is_convex(const Ring& ring) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Point corner = ring[(index + 1) % ring.size()];
        if (leftward(corner - ring[index], ring[(index + 2) % ring.size()] - corner) <= 0) return false;
    }
    return true;
}

bool contains(const Ring& ring, Point point) {
    if (ring.empty()) return false;
    int winding = 0;
    Point from = ring.back();
    for (const Point to : ring) {
        const bool rising = to.z > point.z;
        if (rising != (from.z > point.z) && rising == (leftward(to - from, point - from) > 0))
            winding += rising ? 1 : -1;
        from = to;
    }
    return winding != 0;
}

bool contains(const Polygon& polygon, Point point) {
    return contains(polygon.outer, point) &&
           std::ranges::none_of(polygon.holes, [&](const Ring& hole) { return contains(hole, point); });
}

void orient(Polygon& polygon) {
    if (signed_area(polygon.outer) < 0) std::ranges::reverse(polygon.outer);
    for (Ring& hole : polygon.holes) {
        if (signed_area(hole) > 0) std::ranges::reverse(hole);
    }
}

Ring without_straight_points(const Ring& ring, double tolerance) {
    const auto is_straight = [&](Point before, Point point, Point after) {
        return distance(point, closest_on_segment(before, after, point)) <= tolerance;
    };
    Ring kept;
    for (const Point point : ring) {
        while (kept.size() >= 2 && is_straight(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
        kept.push_back(point);
    }
    while (kept.size() >= 3 && is_straight(kept[kept.size() - 2], kept.back(), kept[0])) kept.pop_back();
    while (kept.size() >= 3 && is_straight(kept.back(), kept[0], kept[1])) kept.erase(kept.begin());
    return kept;
}

Point closest_on_segment(Point from, Point to, Point point) {
    const Point span = to - from;
    return from == to ? from : from + span * std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0);
}

double distance_to_edge(const Polygon& polygon, Point point) {
    double least_square = kInfinity;
    for_each_edge(polygon, [&](Point from, Point to) {
        const Point gap = closest_on_segment(from, to, point) - point;
        least_square = std::min(least_square, dot(gap, gap));
    });
    return std::sqrt(least_square);
}

Ring clipped(const Ring& ring, const Slope& slope) {
    Ring kept;
    kept.reserve(ring.size() + 1);
    for_each_edge(ring, [&](Point from, Point to) {
        const double at_from = slope(from), at_to = slope(to);
        if (at_from <= 0) kept.push_back(from);
        if (at_from * at_to >= 0) return;
        const bool forwards = std::pair(from.x, from.z) < std::pair(to.x, to.z);
        kept.push_back(forwards ? between(from, to, at_from / (at_from - at_to))
                                : between(to, from, at_to / (at_to - at_from)));
    });
    if (kept.size() < 3) kept.clear();
    return kept;
}

Ring clipped(Ring ring, const Bounds& bounds) {
    for (const Slope& side : {Slope::from(bounds.min, {-1, 0}), Slope::from(bounds.min, {0, -1}),
                              Slope::from(bounds.max, {1, 0}), Slope::from(bounds.max, {0, 1})}) {
        ring = clipped(ring, side);
    }
    return ring;
}

std::vector<Point> mitres(std::span<const Point> line, bool closed) {
    constexpr double kSharpestBend = 0.5;  // 1 + cosine. Sharper corners are cut short rather than made into spikes.
    const std::size_t count = line.size();
    std::vector<Point> moves(count);
    for (std::size_t index = 0; index < count; ++index) {
        Point in = direction(line[(index + count - 1) % count], line[index]);
        Point out = direction(line[index], line[(index + 1) % count]);
        if (!closed && index == 0) in = out;
        if (!closed && index + 1 == count) out = in;
        moves[index] = right_of(in + out) * (1 / std::max(1 + dot(in, out), kSharpestBend));
    }
    return moves;
}

Ring expanded(const Ring& ring, double by) {
    Ring moved = mitres(ring, true);
    for (std::size_t index = 0; index < ring.size(); ++index) moved[index] = ring[index] + moved[index] * by;
    return moved;
}

Box box_along(const Ring& ring, Point axis) {
    Bounds local = kNoBounds;
    for (const Point point : ring) {
        const Point turned{dot(point, axis), dot(point, right_of(axis))};
        local = joined(local, {turned, turned});
    }
    const Point middle = centre(local), half = (local.max - local.min) * 0.5;
    return {axis * middle.x + right_of(axis) * middle.z, axis, half.x, half.z};
}

Box fit_box(const Ring& ring) {
    constexpr std::size_t kEdgesTried = 8;
    std::vector<Point> edges;
    for_each_edge(ring, [&](Point from, Point to) { edges.push_back(to - from); });
    std::ranges::stable_sort(edges, std::greater{}, [](Point edge) { return dot(edge, edge); });
    edges.resize(std::min(edges.size(), kEdgesTried));
    Box best{.half_length = kInfinity, .half_width = kInfinity};
    for (const Point edge : edges) {
        const Box box = box_along(ring, direction({}, edge));
        if (box.area() < best.area()) best = box;
    }
    if (best.half_length >= best.half_width) return best;
    return {best.centre, right_of(best.axis), best.half_width, best.half_length};
}

Ring ellipse(const Box& box, int sides) {
    Ring ring;
    for (int side = 0; side < sides; ++side) {
        const Point way = heading(kTurn * (side + 0.5) / sides);
        ring.push_back(box.at(way.x, way.z));
    }
    return ring;
}

}  // namespace sprawl::city
