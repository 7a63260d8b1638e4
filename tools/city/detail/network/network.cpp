#include <sprawl/city/detail/network/network.h>
#include <sprawl/city/detail/network/turns.h>

#include <unordered_map>

namespace sprawl::city {
namespace {

format::RoadLink link_of(const Site& site, const Street& street) {
    const LaneLayout& lanes = street.lanes;
    const auto offset = [&](std::size_t end) {
        return float(lanes.count_towards(end) > 0 ? lanes.offset_towards(end, 0) : -lanes.offset_towards(1, 0));
    };
    const auto is_built_on = [&](const Section& cut) { return street.lifts.empty() && is_walled(site, cut.position); };
    const bool is_closed = street.road->road_class == RoadClass::service ||
                           std::ranges::any_of(street.path.sections(0, street.path.length(), 4), is_built_on);
    return {.width = street.road->width,
            .flags = (street.road->one_way ? format::kRoadOneWay : 0) | (is_closed ? format::kRoadClosed : 0),
            .lane_offsets = {offset(1), offset(0)}};
}

void add_centre_lines(const Site& site, prefab::RoadNetwork& network) {
    constexpr double kStepOnSlopes = 16;
    std::unordered_map<std::int64_t, std::uint32_t> junction_points;
    for (const Street& street : site.streets.all()) {
        if (!street.has_cars()) continue;
        const bool is_level = !street.is_deck() && site.terrain.is_level(bounds_of(street.path.ribbon(0)));
        const std::vector<Section> cuts =
            street.path.sections(0, street.path.length(), is_level ? kInfinity : kStepOnSlopes);
        format::RoadLink link = link_of(site, street);
        for (const Section& cut : cuts) {
            const bool is_first = &cut == &cuts.front();
            auto point = std::uint32_t(network.points.size());
            if (is_first || &cut == &cuts.back())
                point = junction_points.try_emplace(street.end_ids[is_first ? 0 : 1], point).first->second;
            if (point == network.points.size()) {
                network.points.push_back(
                    {cut.position.x, site.terrain.height(cut.position) + street.lift(cut.station), cut.position.z});
            }
            link.from = std::exchange(link.to, point);
            if (!is_first && link.from != link.to) network.links.push_back(link);
        }
    }
}

void mark_dead_ends(std::span<format::Lane> lanes) {
    const auto dead_ends = [](const format::Lane& lane) { return (lane.flags & format::kLaneDeadEnds) != 0; };
    for (bool has_spread = true; std::exchange(has_spread, false);) {
        for (format::Lane& lane : lanes) {
            if (dead_ends(lane) || !std::ranges::all_of(lanes.subspan(lane.first_next, lane.next_count), dead_ends))
                continue;
            lane.flags |= format::kLaneDeadEnds;
            has_spread = true;
        }
    }
}

void store_street_lanes(const StretchMap& map, std::span<const LaneDraft> lanes, prefab::RoadNetwork& network) {
    std::unordered_map<std::string_view, std::uint32_t> first_letters;
    for (const LaneDraft& lane : lanes) {
        const Stretch& stretch = map.stretches[lane.stretch];
        format::Lane& stored = store_lane(map, stretch.street(), lane.curve, network);
        if (const LaneDraft* next = &lane == &lanes.back() ? nullptr : &lane + 1;
            next && next->stretch == lane.stretch && next->end == lane.end &&
            next->offset - lane.offset < 1.5 * stretch.street().lanes.lane_width) {
            stored.flags |= format::kLaneHasOneBeside;
        }
        const std::string& name = stretch.chain->locate((stretch.from + stretch.to) / 2).first->road->name;
        const auto [known, is_new] = first_letters.try_emplace(name, std::uint32_t(network.name_letters.size()));
        if (is_new) network.name_letters += name;
        network.lane_names.push_back({known->second, std::uint32_t(name.size())});
    }
}

void add_lanes_and_walks(const Site& site, RoadClass least, prefab::RoadNetwork& network) {
    const StretchMap map(site, std::min(least, RoadClass::residential));
    const std::vector<LaneDraft> lanes = draft_lanes(map);
    store_street_lanes(map, lanes, network);
    add_junctions(map, lanes, add_walks(map, least > RoadClass::residential, network), network);
    mark_dead_ends(network.lanes);
}

std::size_t bytes_of(const prefab::RoadNetwork& roads) {
    const auto total = [](const auto&... each) { return (std::span(each).size_bytes() + ...); };
    return total(roads.points, roads.links, roads.knots, roads.lanes, roads.junctions, roads.walk_points, roads.walks,
                 roads.crossings, roads.signals, roads.lane_names, roads.name_letters);
}

}  // namespace

prefab::RoadNetwork build_network(const Site& site, std::size_t most_bytes) {
    using enum RoadClass;
    prefab::RoadNetwork centre_lines;
    add_centre_lines(site, centre_lines);
    for (const RoadClass least : {footway, residential, tertiary, secondary, primary}) {
        prefab::RoadNetwork network = centre_lines;
        add_lanes_and_walks(site, least, network);
        if (bytes_of(network) <= most_bytes) return network;
    }
    return centre_lines;
}

}  // namespace sprawl::city
