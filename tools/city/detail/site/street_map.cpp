#include <sprawl/city/detail/site/junctions.h>
#include <sprawl/city/detail/site/street_map.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kShortestSegment = 0.005;

double pavement_width(RoadClass road_class, bool urban) {
    if (road_class == RoadClass::motorway || road_class >= RoadClass::service) return 0;
    if (!urban) return 2.25;
    return road_class <= RoadClass::secondary ? 6 : 5;
}

LaneLayout lay_out_lanes(const Road& road) {
    constexpr double kLane = 3.2, kNarrowestLane = 2.4, kParkingLane = 2.1;
    const double width = road.width;
    const bool may_park = road.road_class != RoadClass::motorway && road.road_class < RoadClass::service &&
                          !road.bridge && road.lifts.empty();
    LaneLayout layout;
    layout.lanes = road.lanes > 0 ? road.lanes : int(width / (kLane + 0.8));
    layout.lanes = std::clamp(layout.lanes, 1, std::max(int(width / kNarrowestLane), 1));
    layout.oncoming = road.one_way ? 0 : layout.lanes / 2;
    const double spare =
        width - layout.lanes * (road.road_class == RoadClass::residential ? kNarrowestLane : kLane - 0.3);
    layout.parking_right = may_park && spare >= kParkingLane && width > 3 * kParkingLane;
    layout.parking_left = layout.parking_right && spare >= 2 * kParkingLane;
    layout.left = -width / 2 + (layout.parking_left ? kParkingLane : 0);
    layout.lane_width = (width / 2 - (layout.parking_right ? kParkingLane : 0) - layout.left) / layout.lanes;
    return layout;
}

bool is_drawn(const Road& road) {
    if (road.tunnel && road.lifts.empty()) return false;
    // Pavements come with their streets, and crossings are painted on them.
    return road.road_class != RoadClass::sidewalk && road.road_class != RoadClass::crossing;
}

bool is_open_carriageway(const Street& street) { return street.has_cars() && !street.road->tunnel; }

Street make_street(const Road& road, const std::vector<Point>& points, std::vector<float> lifts,
                   const Density& density) {
    Street street{.road = &road, .path = Path(points), .half_width = road.width / 2.0, .lanes = lay_out_lanes(road)};
    if (std::ranges::any_of(lifts, [](float lift) { return lift != 0; })) street.lifts = std::move(lifts);
    street.urban = density.is_urban(street.path.at(street.path.length() / 2).position);
    if (!street.is_sunken())
        street.pavement = pavement_width(road.road_class, street.urban && !road.bridge && !street.is_deck());
    return street;
}

}  // namespace

double Street::lift(double station) const {
    if (!is_deck()) return 0;
    if (!lifts.empty()) {
        const std::vector<Section>& bends = path.bends();
        const auto next = std::ranges::upper_bound(bends.begin() + 1, bends.end() - 1, station, {}, &Section::station);
        const double share = (station - next[-1].station) / (next->station - next[-1].station);
        return std::lerp(lifts[next - bends.begin() - 1], lifts[next - bends.begin()], std::clamp(share, 0.0, 1.0));
    }
    const double run = std::min(ends[0].bridge_run + station, ends[1].bridge_run + path.length() - station);
    const double share = std::clamp(run / (deck_height * kRampRunPerMetre), 0.0, 1.0);
    constexpr double kClearOfGround = 0.02;
    return kClearOfGround + deck_height * share * share * (3 - 2 * share);
}

StreetMap::StreetMap(const Description& description, const Density& density) {
    const auto decks = find_decks(description.roads);
    std::unordered_map<std::int64_t, int> uses;
    for (const Road& road : description.roads) {
        if (!is_drawn(road) || !carries_cars(road.road_class)) continue;
        for (const RoadVertex& vertex : road.line) ++uses[vertex.id];
    }
    for (const Road& road : description.roads) {
        if (!is_drawn(road)) continue;
        std::vector<Point> points;
        std::vector<float> lifts;
        std::int64_t first_id = road.line[0].id;
        for (const RoadVertex& vertex : road.line) {
            if (points.empty() || distance(points.back(), vertex.position) > kShortestSegment) {
                points.push_back(vertex.position);
                if (!road.lifts.empty()) lifts.push_back(road.lifts[&vertex - road.line.data()]);
            }
            const bool is_end = &vertex == &road.line.back() || (carries_cars(road.road_class) && uses[vertex.id] > 1);
            if (!is_end || points.size() < 2) continue;
            Street& street = streets_.emplace_back(make_street(road, points, lifts, density));
            street.end_ids = {first_id, vertex.id};
            if (road.bridge && road.lifts.empty() && decks.contains(first_id)) {
                street.deck_height = decks.at(first_id).height;
                street.ends[0].bridge_run = decks.at(first_id).run;
                street.ends[1].bridge_run = decks.at(vertex.id).run;
            }
            points = {vertex.position};
            if (!lifts.empty()) lifts = {lifts.back()};
            first_id = vertex.id;
        }
    }
    index_segments(description.bounds);

    std::vector<Bounds> signals;
    for (const Feature& feature : description.features) {
        if (feature.kind == FeatureKind::traffic_signal) signals.push_back(around(feature.position, 15));
    }
    const GridIndex signal_index(description.bounds, 128, std::move(signals));
    std::map<std::int64_t, std::vector<Arm>> junctions;
    for (std::size_t index = 0; index < streets_.size(); ++index) {
        if (!streets_[index].has_cars()) continue;
        for (const std::size_t end : {0, 1}) junctions[streets_[index].end_ids[end]].push_back({&streets_[index], end});
    }
    for (auto& [id, arms] : junctions) {
        const Point hub = arms[0].street->path.at(arms[0].street->from_end(arms[0].end, 0)).position;
        shape_junction(std::move(arms), !signal_index.find(around(hub, 0)).empty());
    }

    for (const Feature& feature : description.features) {
        if (feature.kind == FeatureKind::crossing) add_crossing(feature.position);
    }
    for (const Road& road : description.roads) {
        if (road.road_class != RoadClass::crossing) continue;
        for (const RoadVertex& vertex : road.line) {
            if (uses.contains(vertex.id)) add_crossing(vertex.position);
        }
    }
}

void StreetMap::index_segments(const Bounds& extent) {
    std::vector<Bounds> boxes;
    for (std::uint32_t index = 0; index < streets_.size(); ++index) {
        const std::vector<Section>& bends = streets_[index].path.bends();
        for (std::uint32_t bend = 0; bend + 1 < bends.size(); ++bend) {
            segments_.push_back({index, bend});
            boxes.push_back(grown(bounds_of(std::array{bends[bend].position, bends[bend + 1].position}),
                                  streets_[index].half_width));
        }
    }
    index_ = GridIndex(extent, 32, std::move(boxes));
}

void StreetMap::add_crossing(Point position) {
    constexpr double kNearJunction = 12, kApart = 8;
    const std::optional<StreetPoint> place = nearest(position, 0);
    if (!place || place->street->pavement == 0) return;
    Street& street = streets_[std::size_t(place->street - streets_.data())];
    for (const std::size_t end : {0, 1}) {
        const double setback = street.ends[end].setback;
        if (setback == 0 || std::abs(place->station - street.from_end(end, 0)) > setback + kNearJunction) continue;
        street.ends[end].zebra = true;
        return;
    }
    const auto is_close = [&](double station) { return std::abs(station - place->station) < kApart; };
    if (street.path.length() > kApart && std::ranges::none_of(street.crossings, is_close)) {
        street.crossings.push_back(std::clamp(place->station, kApart / 2, street.path.length() - kApart / 2));
    }
}

std::vector<const Street*> StreetMap::near(const Bounds& region) const {
    constexpr double kCornerReach = 48;
    std::vector<const Street*> found;
    for (const std::uint32_t segment : index_.find(grown(region, kCornerReach))) {
        const Street* street = &streets_[segments_[segment].street];
        if (found.empty() || found.back() != street) found.push_back(street);
    }
    return found;
}

StreetPoint StreetMap::closest(std::uint32_t segment, Point point) const {
    const Street& street = streets_[segments_[segment].street];
    const Section* from = &street.path.bends()[segments_[segment].first_bend];
    const Point position = closest_on_segment(from->position, from[1].position, point);
    return {&street, position, from->station + distance(from->position, position),
            distance(position, point) - street.half_width};
}

std::optional<StreetPoint> StreetMap::nearest(Point point, double reach, const Street* ignored) const {
    std::optional<StreetPoint> best;
    index_.any(around(point, std::max(reach, 0.0)), [&](std::uint32_t segment) {
        const StreetPoint found = closest(segment, point);
        if (found.street != ignored && is_open_carriageway(*found.street) && found.gap < (best ? best->gap : reach))
            best = found;
        return false;
    });
    return best;
}

std::vector<const Street*> StreetMap::carriageways_at(Point point, double reach) const {
    std::vector<const Street*> streets;
    for (const std::uint32_t segment : index_.find(around(point, reach))) {
        const StreetPoint found = closest(segment, point);
        if (is_open_carriageway(*found.street) && found.gap < reach) streets.push_back(found.street);
    }
    return streets;
}

bool StreetMap::any_at(Point point, double reach, const std::function<bool(const StreetPoint&)>& counts) const {
    return index_.any(around(point, std::max(reach, 0.0)), [&](std::uint32_t segment) {
        const StreetPoint found = closest(segment, point);
        return found.gap < reach && counts(found);
    });
}

bool StreetMap::is_under_walkway(Point point, double reach) const {
    return index_.any(around(point, reach), [&](std::uint32_t segment) {
        const Street& street = streets_[segments_[segment].street];
        return street.is_deck() && street.is_walkway() && !street.road->tunnel && closest(segment, point).gap < reach;
    });
}

}  // namespace sprawl::city
