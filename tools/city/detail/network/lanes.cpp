#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/lanes.h>

#include <numeric>

namespace sprawl::city {
namespace {

constexpr double kLanePointSpacing = 4;

Bounds box_round(std::span<const CurvePoint> curve) {
    Bounds box = around(curve.front().position, 0);
    for (const CurvePoint& point : curve) box = joined(box, around(point.position, 0));
    return box;
}

double speed_limit(const Street& street) {
    constexpr double kInTown[] = {80, 50, 50, 40, 30}, kElsewhere[] = {100, 70, 60, 50, 35};
    if (street.road->speed_limit > 0) return street.road->speed_limit;
    return (street.urban ? kInTown : kElsewhere)[std::size_t(street.road->road_class)];
}

/// Empty if the lane folds back on itself, inside a tight bend.
Curve trace_lane(const StretchMap& map, const Stretch& stretch, std::size_t end, double offset) {
    constexpr double kCut = 1.2, kTightest = 1.5;
    const double from = stretch.from + stretch.ends[0].trim, to = stretch.to - stretch.ends[1].trim;
    const std::vector<Section> cuts = stretch.chain->path.sections(from, to);
    std::vector<Point> corners;
    for (const Section& cut : cuts) {
        const Point corner = cut.at(end == 1 ? offset : -offset);
        if (corners.empty() || dot(corner - corners.back(), cut.forward()) > 0.5) corners.push_back(corner);
    }
    if (corners.size() < 2) return {};
    if (end == 0) std::ranges::reverse(corners);
    Curve curve = round_corners(corners, kCut, kLanePointSpacing);
    const double metres = length_of(curve);
    if (tightest_radius(curve) < kTightest || metres < 6 || metres > 2000) return {};
    double station = end == 1 ? from : to;
    for (CurvePoint& point : curve) {
        for (int pass = 0; pass < 2; ++pass) {
            const Section cut = stretch.chain->path.at(station);
            station += dot(point.position - cut.position, cut.forward());
        }
        const Point right = right_of(point.forward);
        point.y = map.height(stretch, station, point.position);
        point.bank = (map.height(stretch, station, point.position + right) -
                      map.height(stretch, station, point.position - right)) /
                     2;
    }
    return curve;
}

bool is_blocked(const Site& site, const LaneDraft& lane, bool is_deck) {
    return !is_deck && std::ranges::any_of(lane.curve, [&](const CurvePoint& point) {
        const Point half_car = right_of(point.forward);
        return is_walled(site, point.position + half_car) || is_walled(site, point.position - half_car);
    });
}

/// A map's widths are often guessed, so streets side by side may share ground.
void drop_overlaps(const StretchMap& map, std::vector<LaneDraft>& lanes) {
    constexpr double kClearance = 2.1;
    const LaneIndex index(map, lanes);
    const auto rank = [&](std::uint32_t lane) {
        return std::pair(map.stretches[lanes[lane].stretch].street().road->road_class, lane);
    };
    std::vector<std::uint32_t> order(lanes.size());
    std::iota(order.begin(), order.end(), 0u);
    std::ranges::sort(order, {}, rank);
    for (const std::uint32_t lane : order) {
        const auto comes_first = [&](std::uint32_t other) {
            return lanes[other].stretch != lanes[lane].stretch && rank(other) < rank(lane);
        };
        if (index.touches(lanes[lane].curve, kClearance, comes_first)) lanes[lane].curve.clear();
    }
    std::erase_if(lanes, [](const LaneDraft& lane) { return lane.curve.empty(); });
}

}  // namespace

LaneIndex::LaneIndex(const StretchMap& map, std::span<const LaneDraft> lanes) : lanes_(lanes) {
    std::vector<Bounds> boxes;
    for (const LaneDraft& lane : lanes) boxes.push_back(box_round(lane.curve));
    index_ = GridIndex(map.site.description.bounds, 64, std::move(boxes));
}

bool LaneIndex::touches(std::span<const CurvePoint> curve, double reach,
                        const std::function<bool(std::uint32_t)>& counts) const {
    constexpr double kHeadroom = 3;
    return std::ranges::any_of(index_.find(grown(box_round(curve), reach)), [&](std::uint32_t lane) {
        const Curve& line = lanes_[lane].curve;
        const Bounds near = grown(index_.bounds(lane), reach);
        if (!counts(lane)) return false;
        return std::ranges::any_of(curve, [&](const CurvePoint& point) {
            if (!contains(near, point.position)) return false;
            for (std::size_t to = 1; to < line.size(); ++to) {
                const Point nearest = closest_on_segment(line[to - 1].position, line[to].position, point.position);
                if (distance(nearest, point.position) < reach && std::abs(line[to].y - point.y) < kHeadroom)
                    return true;
            }
            return false;
        });
    });
}

std::vector<LaneDraft> draft_lanes(const StretchMap& map) {
    constexpr double kNarrowestLane = 2.2;
    std::vector<LaneDraft> drafts;
    for (std::uint32_t index = 0; index < map.stretches.size(); ++index) {
        const Stretch& stretch = map.stretches[index];
        const Street& street = stretch.street();
        const LaneLayout& lanes = street.lanes;
        if (stretch.is_inside_junction() || lanes.lane_width < kNarrowestLane) continue;
        for (const std::size_t end : {0, 1}) {
            for (int from_left = 0; from_left < lanes.count_towards(end); ++from_left) {
                if (from_left > 0 && is_bus_lane(street, lanes.lane_towards(end, from_left))) continue;
                const double offset = lanes.offset_towards(end, from_left);
                LaneDraft draft{index, end, offset, trace_lane(map, stretch, end, offset)};
                if (!draft.curve.empty() && !is_blocked(map.site, draft, street.is_deck()))
                    drafts.push_back(std::move(draft));
            }
        }
    }
    drop_overlaps(map, drafts);
    return drafts;
}

format::Lane& store_lane(const StretchMap& map, const Street& street, const Curve& curve,
                         prefab::RoadNetwork& network) {
    constexpr double kSidewaysAcceleration = 3.5, kSlowestKmh = 13;
    constexpr double kBustleOfRank[] = {1, 1, 0.9, 0.7, 0.4};
    const std::size_t first_knot = network.knots.size();
    add_knots(curve, network.knots);
    const double cornering = 3.6 * std::sqrt(kSidewaysAcceleration * tightest_radius(curve));
    const double bustle = kBustleOfRank[std::size_t(street.road->road_class)] *
                          std::lerp(street.urban ? 0.75 : 0.5, 1, map.site.density.bustle(curve[0].position));
    return network.lanes.emplace_back(format::Lane{
        .first_knot = std::uint32_t(first_knot),
        .knot_count = std::uint16_t(network.knots.size() - first_knot),
        .kmh = std::uint8_t(std::clamp(std::min(speed_limit(street), std::max(cornering, kSlowestKmh)), 5.0, 255.0)),
        .bustle = std::uint8_t(255 * bustle)});
}

}  // namespace sprawl::city
