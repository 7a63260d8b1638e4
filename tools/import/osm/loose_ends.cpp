#include <sprawl/import/osm/loose_ends.h>

#include <algorithm>
#include <tuple>

namespace sprawl::import::osm {
namespace {

// The nearest point a little outside the bounds; a point already outside stays where it is.
Point way_out(Point point, const Bounds& bounds) {
    if (!contains(bounds, point)) return point;
    const Bounds beyond = grown(bounds, 1);
    const std::array<Point, 4> exits{
        {{beyond.min.x, point.z}, {beyond.max.x, point.z}, {point.x, beyond.min.z}, {point.x, beyond.max.z}}};
    return std::ranges::min(exits, {}, [&](Point exit) { return distance(point, exit); });
}

}  // namespace

std::vector<Point> loose_ends(std::span<const Line> lines) {
    std::vector<Point> ends;
    for (const Line& line : lines) ends.insert(ends.end(), {line.front(), line.back()});
    std::ranges::sort(ends, comes_before);

    std::vector<Point> loose;
    for (const Point end : ends) {
        if (!loose.empty() && loose.back() == end) {
            loose.pop_back();
        } else {
            loose.push_back(end);
        }
    }
    return loose;
}

std::vector<Line> closing_lines(std::span<const Line> lines, const Bounds* bounds) {
    const std::vector<Point> ends = loose_ends(lines);
    if (ends.size() > kMaxLooseEnds) return {};
    std::vector<double> to_border;
    for (const Point end : ends) to_border.push_back(bounds ? distance(end, way_out(end, *bounds)) : INFINITY);

    std::vector<std::tuple<double, std::size_t, std::size_t>> gaps;
    for (std::size_t first = 0; first < ends.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const double gap = distance(ends[first], ends[second]);
            if (gap < std::min(to_border[first], to_border[second])) gaps.emplace_back(gap, first, second);
        }
    }
    std::sort(gaps.begin(), gaps.end());

    std::vector<Line> closing;
    std::vector<bool> joined(ends.size());
    for (const auto& [gap, first, second] : gaps) {
        if (joined[first] || joined[second]) continue;
        joined[first] = joined[second] = true;
        closing.push_back({ends[first], ends[second]});
    }
    for (std::size_t index = 0; bounds && index < ends.size(); ++index) {
        if (!joined[index] && to_border[index] > 0) closing.push_back({ends[index], way_out(ends[index], *bounds)});
    }
    return closing;
}

}  // namespace sprawl::import::osm
