#include <sprawl/city/detail/geometry/path.h>

namespace sprawl::city {

Path::Path(const std::vector<Point>& points) {
    const std::vector<Point> rights = mitres(points, false);
    double station = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (index > 0) station += distance(points[index - 1], points[index]);
        bends_.push_back({points[index], rights[index], station});
    }
}

Section Path::at(double station) const {
    const auto next = std::ranges::upper_bound(bends_.begin() + 1, bends_.end() - 1, station, {}, &Section::station);
    const Section& last = next[-1];
    const Point forward = (next->position - last.position) * (1 / (next->station - last.station));
    return {last.position + forward * (station - last.station), right_of(forward), station};
}

std::vector<Section> Path::sections(double from, double to, double spacing) const {
    constexpr double kShortestStep = 0.05;
    std::vector<Section> cuts{at(from)};
    const auto advance_to = [&](const Section& end) {
        const double start = cuts.back().station;
        const int steps = int(std::ceil((end.station - start) / spacing));
        for (int step = 1; step < steps; ++step)
            cuts.push_back(at(std::lerp(start, end.station, double(step) / steps)));
        cuts.push_back(end);
    };
    auto bend =
        std::ranges::upper_bound(bends_.begin() + 1, bends_.end() - 1, from + kShortestStep, {}, &Section::station);
    for (; bend + 1 != bends_.end() && bend->station < to - kShortestStep; ++bend) advance_to(*bend);
    advance_to(at(to));
    return cuts;
}

Ring Path::ribbon(double half_width, double overrun) const {
    const std::vector<Section> cuts = sections(-overrun, length() + overrun);
    Ring outline(cuts.size() * 2);
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        outline[index] = cuts[index].at(half_width);
        outline[outline.size() - 1 - index] = cuts[index].at(-half_width);
    }
    return outline;
}

}  // namespace sprawl::city
