#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/stretches.h>

#include <unordered_map>

namespace sprawl::city {
namespace {

constexpr double kShortestLane = 7.5;
constexpr double kLongestStretch = 1500;  ///< A knot's station cannot count much further.

bool continues(const Street& first, const Street& second) {
    constexpr double kSlack = 0.05;
    const LaneLayout &a = first.lanes, &b = second.lanes;
    const double bend = angle_between(first.path.at(first.path.length()).forward(), second.path.at(0).forward());
    return std::abs(bend) < 40 * kDegree && a.lanes == b.lanes && a.oncoming == b.oncoming &&
           std::abs(a.left - b.left) < kSlack && std::abs(first.half_width - second.half_width) < kSlack &&
           std::abs(a.lane_width - b.lane_width) < kSlack && first.pavement == second.pavement &&
           first.is_deck() == second.is_deck() && first.road->road_class == second.road->road_class &&
           first.road->speed_limit == second.road->speed_limit && has_bus_lanes(first) == has_bus_lanes(second) &&
           first.ends[1].setback == 0 && second.ends[0].setback == 0;
}

std::deque<Chain> link_streets(std::span<const Street> streets, RoadClass least) {
    std::unordered_map<std::int64_t, std::vector<const Street*>> meeting;
    std::vector<const Street*> kept;
    for (const Street& street : streets) {
        if (street.road->road_class > least) continue;
        kept.push_back(&street);
        for (const std::int64_t id : street.end_ids) meeting[id].push_back(&street);
    }
    const auto neighbour = [&](const Street* street, std::size_t end) -> const Street* {
        const std::vector<const Street*>& met = meeting[street->end_ids[end]];
        if (met.size() != 2) return nullptr;
        const Street* other = met[met[0] == street];
        const bool follows = other != street && other->end_ids[1 - end] == street->end_ids[end] &&
                             (end == 1 ? continues(*street, *other) : continues(*other, *street));
        return follows ? other : nullptr;
    };
    std::deque<Chain> chains;
    std::vector<bool> is_used(streets.size());
    for (const bool takes_rings : {false, true}) {
        for (const Street* street : kept) {
            if (!takes_rings && neighbour(street, 0)) continue;
            std::vector<const Street*> run;
            std::vector<Point> points;
            for (; street && !is_used[street - streets.data()]; street = neighbour(street, 1)) {
                is_used[street - streets.data()] = true;
                for (const Section& bend : std::span(street->path.bends()).subspan(run.empty() ? 0 : 1))
                    points.push_back(bend.position);
                run.push_back(street);
            }
            if (!run.empty()) chains.push_back({std::move(run), Path(points)});
        }
    }
    return chains;
}

/// Where a chain is cut between its ends, and whether for a crossing.
std::vector<std::pair<double, bool>> cuts_of(const Chain& chain) {
    std::vector<std::pair<double, bool>> cuts;
    double start = 0, last = 0;
    const auto keep_short = [&](double station) {
        while (station - last > kLongestStretch) cuts.emplace_back(last += kLongestStretch / 2, false);
        last = station;
    };
    for (const Street* street : chain.streets) {
        for (const double station : painted_crossings(*street)) {
            keep_short(start + station);
            cuts.emplace_back(start + station, true);
        }
        start += street->path.length();
    }
    keep_short(chain.path.length());
    return cuts;
}

void cut_chains(StretchMap& map) {
    constexpr double kBeforeZebra = kZebraWidth / 2 + kZebraGap;
    std::unordered_map<std::int64_t, std::uint32_t> hub_numbers;
    const auto new_hub = [&] { return map.hubs.emplace_back(), std::uint32_t(map.hubs.size() - 1); };
    const auto end_of = [&](const Street& street, std::size_t end) {
        const auto [entry, is_new] = hub_numbers.try_emplace(street.end_ids[end]);
        if (is_new) entry->second = new_hub();
        StretchEnd made{entry->second, &street, street.ends[end], clear_reach(street, end)};
        if (made.rules.zebra && is_end_painted(street, end)) made.zebra = made.rules.setback + kBeforeZebra;
        return made;
    };
    for (const Chain& chain : map.chains) {
        StretchEnd start = end_of(*chain.streets.front(), 0);
        double from = 0;
        for (const auto& [station, is_zebra] : cuts_of(chain)) {
            StretchEnd cut{.hub = new_hub(), .trim = kBeforeZebra};
            map.stretches.push_back({&chain, std::exchange(from, station), station, {start, cut}});
            start = cut;
            if (is_zebra) start.zebra = 0;
        }
        map.stretches.push_back({&chain, from, chain.path.length(), {start, end_of(*chain.streets.back(), 1)}});
    }
    for (std::uint32_t index = 0; index < map.stretches.size(); ++index) {
        for (const std::size_t end : {0, 1}) map.hubs[map.stretches[index].ends[end].hub].arms.push_back({index, end});
    }
}

/// Whether a car at a point would touch one in the lanes of an arm.
bool is_in_lanes(const StretchMap& map, StretchArm arm, Point point) {
    constexpr double kReach = 80, kClearance = 1.2;
    const Stretch& stretch = map.stretches[arm.stretch];
    const LaneLayout& lanes = stretch.street().lanes;
    const double middle = (lanes.edge(0) + lanes.edge(lanes.lanes)) / 2;
    const double near = stretch.from_end(arm.end, 0),
                 far = stretch.from_end(arm.end, std::min(kReach, stretch.to - stretch.from));
    const std::vector<Section> cuts = stretch.chain->path.sections(std::min(near, far), std::max(near, far));
    for (std::size_t index = 1; index < cuts.size(); ++index) {
        const Point from = cuts[index - 1].at(middle), to = cuts[index].at(middle);
        if (dot(point - from, to - from) >= 0 && dot(point - to, to - from) <= 0 &&
            distance(closest_on_segment(from, to, point), point) < middle - lanes.edge(0) + kClearance) {
            return true;
        }
    }
    return false;
}

/// Forks and bends have no setback of their own, but their lanes must part before they begin.
void trim_arm(StretchMap& map, const Hub& hub, StretchArm arm) {
    constexpr double kTaper = 6, kStep = 1.5, kLongestTrim = 70;
    Stretch& stretch = map.stretches[arm.stretch];
    StretchEnd& end = stretch.ends[arm.end];
    if (hub.arms.size() < 2 || !end.street) return;
    if (end.trim == 0) end.trim = kTaper;
    const LaneLayout& lanes = stretch.street().lanes;
    const auto touches = [&](StretchArm other) {
        const Section cut = stretch.chain->path.at(stretch.from_end(arm.end, end.trim - kStep));
        const double half_lane = lanes.lane_width / 2;
        return other.stretch != arm.stretch && (is_in_lanes(map, other, cut.at(lanes.edge(0) + half_lane)) ||
                                                is_in_lanes(map, other, cut.at(lanes.edge(lanes.lanes) - half_lane)));
    };
    while (end.trim < std::min(kLongestTrim, stretch.to - stretch.from) && std::ranges::any_of(hub.arms, touches))
        end.trim += kStep;
}

void group_hubs(StretchMap& map) {
    std::vector<bool> is_grouped(map.hubs.size());
    for (std::uint32_t first = 0; first < map.hubs.size(); ++first) {
        if (is_grouped[first]) continue;
        is_grouped[first] = true;
        std::vector<std::uint32_t> group{first};
        for (std::size_t index = 0; index < group.size(); ++index) {
            Hub& hub = map.hubs[group[index]];
            hub.junction = std::uint32_t(map.junctions.size());
            for (const StretchArm arm : hub.arms) {
                const Stretch& stretch = map.stretches[arm.stretch];
                const std::uint32_t beyond = stretch.ends[1 - arm.end].hub;
                if (!stretch.is_inside_junction() || is_grouped[beyond]) continue;
                is_grouped[beyond] = true;
                group.push_back(beyond);
            }
        }
        map.junctions.push_back(std::move(group));
    }
}

}  // namespace

std::pair<const Street*, double> Chain::locate(double station) const {
    for (const Street* street : std::span(streets).first(streets.size() - 1)) {
        if (station <= street->path.length()) return {street, station};
        station -= street->path.length();
    }
    return {streets.back(), station};
}

double Chain::lift(double station) const {
    if (!streets.front()->is_deck()) return 0;
    const auto [street, along] = locate(station);
    return street->lift(along);
}

bool Stretch::is_inside_junction() const { return to - from - ends[0].trim - ends[1].trim < kShortestLane; }

StretchMap::StretchMap(const Site& whole, RoadClass least)
    : site(whole), chains(link_streets(whole.streets.all(), least)) {
    cut_chains(*this);
    for (Hub& hub : hubs) {
        std::ranges::stable_sort(hub.arms, {}, [&](StretchArm arm) {
            constexpr double kSightLine = 5;
            return angle_between({1, 0}, outwards(arm, kSightLine, 0).position - outwards(arm, 0, 0).position);
        });
        for (const StretchArm arm : hub.arms) trim_arm(*this, hub, arm);
    }
    group_hubs(*this);
}

Bearing StretchMap::outwards(StretchArm arm, double reach, double right) const {
    const Stretch& stretch = stretches[arm.stretch];
    const Section cut = stretch.chain->path.at(stretch.from_end(arm.end, reach));
    const double way = arm.end == 0 ? 1 : -1;
    return {cut.at(right * way), cut.forward() * way};
}

double StretchMap::height(const Stretch& stretch, double station, Point point) const {
    if (!stretch.street().is_deck()) return site.terrain.height(point);
    return site.terrain.height(stretch.chain->path.at(station).position) + stretch.chain->lift(station);
}

bool is_walled(const Site& site, Point point) {
    constexpr float kHeadroom = 3.5f;
    return site.buildings.any(around(point, 0), [&](std::uint32_t index) {
        const Building& building = site.description.buildings[index];
        if (building.use == BuildingUse::canopy) return false;
        bool has_part = false;
        for (const BuildingPart& part : building.parts) {
            if (!contains(part.polygon, point)) continue;
            if (part.massing.min_height < kHeadroom) return true;
            has_part = true;
        }
        return !has_part && building.massing.min_height < kHeadroom &&
               std::ranges::any_of(building.outline, [&](const Polygon& plan) { return contains(plan, point); });
    });
}

bool is_walled(const Site& site, Point from, Point to) {
    constexpr double kIntoTheWall = 0.01;
    const Point way = direction(from, to);
    bool has_met = is_walled(site, from);
    const auto meet = [&](Point first, Point second) {
        const double before = leftward(way, first - from), after = leftward(way, second - from);
        if (has_met || (before < 0) == (after < 0)) return;
        const double along = dot(between(first, second, before / (before - after)) - from, way);
        has_met = along >= 0 && along <= distance(from, to) && is_walled(site, from + way * (along + kIntoTheWall));
    };
    return has_met || site.buildings.any(joined(around(from, 0), around(to, 0)), [&](std::uint32_t index) {
        const Building& building = site.description.buildings[index];
        for (const Polygon& plan : building.outline) for_each_edge(plan, meet);
        for (const BuildingPart& part : building.parts) for_each_edge(part.polygon, meet);
        return has_met;
    });
}

}  // namespace sprawl::city
