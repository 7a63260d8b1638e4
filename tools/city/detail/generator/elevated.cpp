#include <sprawl/city/detail/generator/elevated.h>
#include <sprawl/city/detail/generator/street_names.h>

#include <array>

namespace sprawl::city {
namespace {

/// Its first and last stretches lie on the ground, and bring the deck down to it.
void add_deck(Developer& developer, RoadClass road_class, double width, std::span<const Point> line,
              std::int8_t layer) {
    developer.add_road(road_class, width, line.first(2));
    Road& deck = developer.add_road(road_class, width, line.subspan(1, line.size() - 2));
    deck.bridge = true;
    deck.layer = layer;
    developer.add_road(road_class, width, line.last(2));
}

}  // namespace

void add_viaducts(Developer& developer, const MasterPlan& plan) {
    constexpr int kColumnsApart = 8, kHalfSpan = 3, kCurveSteps = 8;
    constexpr double kWidth = 16, kApproach = 20;
    if (!plan.river_row()) return;
    const int row = *plan.river_row(), last_odd = (plan.reach() - 2) | 1;
    const auto midstream = [&](int column) {
        return between(plan.crossing(column, row), plan.crossing(column, row + 1));
    };
    const auto slip_road = [&](int column, int onward) {
        const Point bank = plan.crossing(column, row + 1), turn = midstream(column);
        const Point start = bank + direction(bank, turn) * kApproach, end = between(turn, midstream(onward), 0.45);
        std::vector<Point> line{bank};
        for (int step = 0; step <= kCurveSteps; ++step) {
            const double share = double(step) / kCurveSteps;
            line.push_back(between(between(start, turn, share), between(turn, end, share), share));
        }
        return line;
    };
    for (int middle = -plan.reach() / kColumnsApart * kColumnsApart; middle < plan.reach(); middle += kColumnsApart) {
        // Odd columns have no bridge of their own.
        const int first = std::max(middle - kHalfSpan, -last_odd), last = std::min(middle + kHalfSpan, last_odd);
        if (first >= last) continue;
        std::vector<Point> line = slip_road(first, first + 1);
        for (int column = first + 1; column < last; ++column) line.push_back(midstream(column));
        const std::vector<Point> exit = slip_road(last, last - 1);
        line.insert(line.end(), exit.rbegin(), exit.rend());
        const std::size_t roads_before = developer.city.roads.size();
        add_deck(developer, RoadClass::motorway, kWidth, line, 2);
        for (Road& road : std::span(developer.city.roads).subspan(roads_before))
            road.name = street_name(RoadClass::motorway, std::uint64_t(middle));
    }
}

void add_footbridges(Developer& developer, const MasterPlan& plan, double boulevard_width) {
    constexpr double kWidth = 2, kRamp = 62, kLanding = 2, kPastSideStreet = 17, kShortestQuarter = 200;
    for (int row = -((plan.reach() - 1) & ~1); row < plan.reach(); row += 2) {
        for (int column = -plan.reach(); column < plan.reach(); ++column) {
            const Point west = plan.crossing(column, row), east = plan.crossing(column + 1, row);
            const bool is_downtown = plan.district(column, row) == District::downtown &&
                                     plan.district(column, row - 1) == District::downtown;
            if (!is_downtown || (column + row / 2) % 2 != 0 || distance(west, east) < kShortestQuarter) continue;
            const Point along = direction(west, east), side = right_of(along) * (boulevard_width / 2 + 0.75 * kWidth);
            const Point start = between(west, east) + along * kPastSideStreet, foot = start + along * kLanding,
                        top = foot + along * kRamp;
            add_deck(developer, RoadClass::footway, kWidth,
                     std::array{start - side, foot - side, top - side, top + side, foot + side, start + side}, 1);
        }
    }
}

}  // namespace sprawl::city
