#include <sprawl/city/detail/network/curve.h>

namespace sprawl::city {
namespace {

constexpr double kShortestStep = 0.15;

/// Whether one cubic from the first point to the last passes through them all.
bool is_one_piece(std::span<const CurvePoint> points, std::span<const double> stations) {
    constexpr double kAcross = 0.04, kAlong = 0.12, kUp = 0.025, kBank = 0.02;
    const CurvePoint &first = points.front(), &last = points.back();
    const double span = stations.back() - stations.front();
    for (std::size_t index = 1; index + 1 < points.size(); ++index) {
        const CurvePoint& point = points[index];
        const double t = (stations[index] - stations.front()) / span, rest = 1 - t;
        const Point miss = between(first.position, last.position, t * t * (3 - 2 * t)) +
                           (first.forward * rest - last.forward * t) * (span * t * rest) - point.position;
        if (std::abs(leftward(point.forward, miss)) > kAcross || std::abs(dot(point.forward, miss)) > kAlong ||
            std::abs(std::lerp(first.y, last.y, t) - point.y) > kUp ||
            std::abs(std::lerp(first.bank, last.bank, t) - point.bank) > kBank) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::optional<Point> corner_between(const Bearing& from, const Bearing& to) {
    const double sine = leftward(from.forward, to.forward);
    if (std::abs(sine) < std::sin(20 * kDegree)) return {};
    const Point span = to.position - from.position;
    const double out = leftward(span, to.forward) / sine, in = leftward(from.forward, span) / sine;
    if (std::min(out, in) < 0.1 * length(span)) return {};
    return from.position + from.forward * out;
}

void extend(std::vector<Point>& corners, const Bearing& from, const Bearing& to) {
    if (const std::optional<Point> corner = corner_between(from, to)) {
        corners.push_back(*corner);
    } else {
        const double reach = distance(from.position, to.position) / 4;
        corners.insert(corners.end(), {from.position + from.forward * reach, to.position - to.forward * reach});
    }
    corners.push_back(to.position);
}

Curve round_corners(std::span<const Point> corners, double cut, double spacing) {
    constexpr double kLongestTangent = 12, kSharpestStep = 12 * kDegree;
    std::vector<Point> line{corners.front()};
    for (std::size_t index = 1; index + 1 < corners.size(); ++index) {
        const Point here = corners[index], next = corners[index + 1];
        const bool bends = std::abs(angle_between(here - line.back(), next - here)) > 0.1 * kDegree;
        if (bends && std::min(distance(line.back(), here), distance(here, next)) > kShortestStep) line.push_back(here);
    }
    line.push_back(corners.back());

    Curve curve{{{line[0], direction(line[0], line[1])}}};
    const auto add = [&](Point position, Point forward) {
        if (distance(curve.back().position, position) > kShortestStep) curve.push_back({{position, forward}});
    };
    const auto run_to = [&](Point end, Point forward) {
        const Point start = curve.back().position;
        const int steps = int(std::ceil(distance(start, end) / spacing));
        for (int step = 1; step <= steps; ++step) add(between(start, end, double(step) / steps), forward);
    };
    for (std::size_t index = 1; index + 1 < line.size(); ++index) {
        const Point before = line[index - 1], corner = line[index], after = line[index + 1];
        const Point in = direction(before, corner), out = direction(corner, after);
        const double angle = std::abs(angle_between(in, out));
        const double tangent = std::min({kLongestTangent, cut * (0.4 + angle) / std::sin(angle / 2),
                                         distance(before, corner) / (index == 1 ? 1 : 2),
                                         distance(corner, after) / (index + 2 == line.size() ? 1 : 2)});
        const Point start = corner - in * tangent, end = corner + out * tangent;
        run_to(start, in);
        const int steps = int(std::ceil(std::max({2.0, 2 * tangent / spacing, angle / kSharpestStep})));
        for (int step = 1; step <= steps; ++step) {
            const double share = double(step) / steps;
            const Point first = between(start, corner, share), second = between(corner, end, share);
            add(between(first, second, share), direction(first, second));
        }
    }
    const Point last_way = direction(line[line.size() - 2], line.back());
    run_to(line.back(), last_way);
    if (curve.size() == 1) curve.emplace_back();
    curve.back() = {{line.back(), last_way}};
    return curve;
}

double length_of(const Curve& curve) {
    double metres = 0;
    for (std::size_t index = 1; index < curve.size(); ++index)
        metres += distance(curve[index - 1].position, curve[index].position);
    return metres;
}

double tightest_radius(const Curve& curve) {
    double radius = kInfinity;
    for (std::size_t index = 1; index < curve.size(); ++index) {
        const CurvePoint &from = curve[index - 1], &to = curve[index];
        const double angle = std::abs(angle_between(from.forward, to.forward));
        if (angle > 0) radius = std::min(radius, distance(from.position, to.position) / angle);
    }
    return radius;
}

void add_knots(const Curve& curve, std::vector<format::LaneKnot>& knots) {
    using format::LaneKnot;
    std::vector<double> stations{0};
    for (std::size_t index = 1; index < curve.size(); ++index)
        stations.push_back(stations.back() + distance(curve[index - 1].position, curve[index].position));
    const auto units = [](double value) {
        return std::int16_t(std::lround(std::clamp(value, -1.0, 1.0) * LaneKnot::kUnit));
    };
    const auto fits = [&](std::size_t first, std::size_t last) {
        return is_one_piece(std::span(curve).subspan(first, last + 1 - first),
                            std::span(stations).subspan(first, last + 1 - first));
    };
    const std::size_t end = curve.size() - 1;
    for (std::size_t first = 0, least_station = 0;;) {
        const CurvePoint& point = curve[first];
        const std::size_t station = std::max(least_station, std::size_t(stations[first] * LaneKnot::kStationsPerMetre));
        knots.push_back({world_position(point.position, point.y),
                         {units(point.forward.x), units(point.forward.z)},
                         std::uint16_t(station),
                         units(point.bank)});
        least_station = station + 1;
        if (first == end) return;
        std::size_t last = fits(first, end) ? end : first + 1;
        while (last < end && fits(first, last + 1)) ++last;
        first = last;
    }
}

}  // namespace sprawl::city
