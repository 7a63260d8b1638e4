#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/walks.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kStep = 6;
static_assert(kKerbHeight == format::kKerbMetres);

/// The clear strip of one pavement, measured from the centre line.
struct Band {
    double middle = 0;
    double half_width = 0;  ///< 0 if there is none.
    double from_kerb = 0;
    std::array<double, 2> ends_from_kerb{};
    std::array<std::uint32_t, 2> end_points{};
};

/// Whether one walk can stand for all these places.
bool is_straight(std::span<const CurvePoint> line) {
    constexpr double kLongestWalk = 48, kAcross = 0.35, kUp = 0.03;
    const CurvePoint &first = line.front(), &last = line.back();
    const double metres = distance(first.position, last.position);
    return metres < kLongestWalk &&
           std::ranges::all_of(
               line,
               [&](const CurvePoint& point) {
                   const Point nearest = closest_on_segment(first.position, last.position, point.position);
                   const double y = std::lerp(first.y, last.y, distance(first.position, nearest) / metres);
                   return distance(nearest, point.position) < kAcross && std::abs(y - point.y) < kUp;
               });
}

class WalkBuilder {
public:
    WalkBuilder(const StretchMap& map, prefab::RoadNetwork& network) : map_(map), site_(map.site), network_(network) {}

    void add_pavements() {
        for (const Stretch& stretch : map_.stretches) bands_.push_back({measure(stretch, -1), measure(stretch, 1)});
        for (const Hub& hub : map_.hubs) {
            for (std::size_t index = 0; index < hub.arms.size(); ++index)
                add_corner(hub.arms[index], hub.arms[(index + 1) % hub.arms.size()]);
        }
        for (std::uint32_t stretch = 0; stretch < map_.stretches.size(); ++stretch) {
            for (const std::size_t side : {0, 1}) add_pavement(stretch, side);
        }
    }

    std::vector<std::vector<Zebra>> add_crossings() {
        std::vector<std::vector<Zebra>> zebras(map_.junctions.size());
        for (const Hub& hub : map_.hubs) {
            for (const StretchArm arm : hub.arms) add_crossing(arm, hub.junction, zebras[hub.junction]);
        }
        return zebras;
    }

    /// Paths and pedestrian streets, as far as they keep off pavements and roads.
    void add_paths() {
        constexpr double kShortestPath = 25;
        std::map<std::pair<double, double>, std::uint32_t> shared;
        for (const Street& path : site_.streets.all()) {
            if (!path.is_walkway() || path.is_deck() || path.path.length() < kShortestPath) continue;
            const double bustle = path.road->road_class == RoadClass::pedestrian ? 1 : 0.35;
            std::optional<std::uint32_t> last;
            for (const Section& cut : path.path.sections(0, path.path.length(), 2 * kStep)) {
                const auto beside = site_.streets.nearest(cut.position, 7);
                if (beside && beside->gap < beside->street->pavement + 0.5) {
                    last.reset();
                    continue;
                }
                const auto [entry, is_new] = shared.try_emplace({cut.position.x, cut.position.z});
                if (is_new) entry->second = add_point(cut.position, site_.terrain.height(cut.position));
                if (last && is_clear(points_[*last], cut.position, false))
                    add_fitted(*last, entry->second, std::clamp(path.half_width - 0.5, 0.1, 2.5), 0, false, bustle);
                last = entry->second;
            }
        }
    }

private:
    /// Street furniture stands by the kerb, and tables and stalls by the walls.
    [[nodiscard]] Band measure(const Stretch& stretch, double side) const {
        constexpr double kNarrowest = 1.2, kFurniture = 1.7, kFootbridge = 2.8;
        const Street& street = stretch.street();
        double free = street.pavement, furniture = kFurniture;
        const double from = stretch.from + stretch.ends[0].trim, to = stretch.to - stretch.ends[1].trim;
        for (double station = from; station < to && !street.is_deck(); station += 4) {
            const Section cut = stretch.chain->path.at(station);
            const auto at = [&](double from_kerb) { return cut.at(side * (street.half_width + from_kerb)); };
            while (free > kNarrowest && is_walled(site_, at(free - 0.05))) free -= 0.3;
            if (site_.streets.is_under_walkway(at(kFurniture), 0)) furniture = kFootbridge;
        }
        if (free < 0.8) return {};
        const double outer = free - (free > 4 ? 0.9 : 0.3), inner = std::clamp(outer - 0.6, 0.4, furniture);
        return {street.half_width + (inner + outer) / 2, std::max(outer - inner, 0.2) / 2, (inner + outer) / 2};
    }

    /// `side` is as seen from the hub: -1 for the left.
    Band& band_of(StretchArm arm, double side) { return bands_[arm.stretch][(side > 0) == (arm.end == 0)]; }

    [[nodiscard]] double reach_of(StretchArm arm, const Band& band) const {
        const Stretch& stretch = map_.stretches[arm.stretch];
        const StretchEnd& end = stretch.ends[arm.end];
        const double unpainted = !end.street             ? 0
                                 : end.rules.setback > 0 ? end.rules.setback + band.from_kerb
                                                         : std::max(end.trim, band.middle);
        return end.zebra.value_or(std::min(unpainted, (stretch.to - stretch.from) / 2));
    }

    std::uint32_t add_point(Point point, double y) {
        points_.push_back(point);
        network_.walk_points.push_back(world_position(point, y));
        return std::uint32_t(points_.size() - 1);
    }

    [[nodiscard]] bool is_clear(Point from, Point to, bool is_deck, double from_roads = 0.4) const {
        constexpr double kSampleSpacing = 3;
        const int steps = int(std::ceil(distance(from, to) / kSampleSpacing));
        for (int step = 0; step <= steps; ++step) {
            const Point point = between(from, to, steps > 0 ? double(step) / steps : 0);
            const auto is_road = [&](const StreetPoint& found) {
                const Street& street = *found.street;
                const bool is_low = !street.lifts.empty() && !street.road->tunnel && found.lift() < kTunnelHeight;
                return (street.road->road_class < RoadClass::service && !street.road->tunnel &&
                        street.is_deck() == is_deck) ||
                       (!is_deck && is_low);
            };
            if (site_.streets.any_at(point, from_roads, is_road) || !contains(site_.description.bounds, point)) {
                return false;
            }
        }
        return is_deck || !is_walled(site_, from, to);
    }

    bool add_walk(std::uint32_t from, std::uint32_t to, double half_width, double kerb, double share) {
        const double metres = distance(points_[from], points_[to]);
        if (metres < 0.1 || metres > 250) return false;
        const Point middle = between(points_[from], points_[to]);
        const double bustle = site_.density.is_urban(middle) ? std::lerp(0.45, 1, site_.density.bustle(middle)) : 0.12;
        network_.walks.push_back({.from = from,
                                  .to = to,
                                  .half_width_dm = std::uint8_t(std::lround(10 * half_width)),
                                  .kerb_dm = std::uint8_t(std::lround(10 * kerb)),
                                  .bustle = std::uint16_t(255 * bustle * share)});
        return true;
    }

    /// As wide as the roads and walls beside it allow, or not at all.
    void add_fitted(std::uint32_t from, std::uint32_t to, double half_width, double kerb, bool is_deck,
                    double share = 1) {
        constexpr double kElbowRoom = 0.35, kNarrowing = 0.3;
        const Point right = right_of(direction(points_[from], points_[to]));
        const auto fits = [&](double side) {
            const Point edge = right * (side * (half_width + kElbowRoom));
            return is_clear(between(points_[from], points_[to], 0.02) + edge,
                            between(points_[from], points_[to], 0.98) + edge, is_deck, 0);
        };
        while (!fits(-1) || !fits(1)) {
            if (half_width <= 0.1) return;
            half_width = std::max(half_width - kNarrowing, 0.1);
        }
        add_walk(from, to, half_width, kerb, share);
    }

    /// Joins the pavement on the left of one arm to that on the right of the next.
    void add_corner(StretchArm right, StretchArm left) {
        constexpr double kSamePoint = 1.2, kNearestKerb = 1.1;
        Band &first = band_of(right, -1), &second = band_of(left, 1);
        const auto place = [&](StretchArm arm, Band& band, double side) {
            const Stretch& stretch = map_.stretches[arm.stretch];
            const double reach = reach_of(arm, band);
            // Between streets that meet at a sharp angle, the pavement comes to a point.
            Bearing bearing = map_.outwards(arm, reach, side * band.middle);
            double& from_kerb = band.ends_from_kerb[arm.end] = band.from_kerb;
            while (from_kerb > kNearestKerb &&
                   !is_clear(bearing.position, bearing.position, stretch.street().is_deck(), kNearestKerb)) {
                from_kerb -= 0.25;
                bearing = map_.outwards(arm, reach, side * (stretch.street().half_width + from_kerb));
            }
            return CurvePoint{bearing,
                              map_.height(stretch, stretch.from_end(arm.end, reach), bearing.position) + kKerbHeight};
        };
        const CurvePoint from = place(right, first, -1), to = place(left, second, 1);
        const double half_width = std::min(first.half_width, second.half_width), y = (from.y + to.y) / 2;
        std::uint32_t &start = first.end_points[right.end], &end = second.end_points[left.end];
        if (half_width > 0 && distance(from.position, to.position) < kSamePoint) {
            start = end = add_point(between(from.position, to.position), y);
            return;
        }
        if (first.half_width > 0) start = add_point(from.position, from.y);
        if (second.half_width > 0) end = add_point(to.position, to.y);
        if (half_width == 0) return;
        const double kerb = std::min(first.ends_from_kerb[right.end], second.ends_from_kerb[left.end]);
        const bool is_deck = map_.stretches[right.stretch].street().is_deck();
        const std::optional<Point> corner = corner_between({from.position, -from.forward}, to);
        if (corner && is_clear(from.position, *corner, is_deck) && is_clear(*corner, to.position, is_deck)) {
            const std::uint32_t middle = add_point(*corner, y);
            add_fitted(start, middle, half_width, kerb, is_deck);
            add_fitted(middle, end, half_width, kerb, is_deck);
        } else if (is_clear(from.position, to.position, is_deck)) {
            add_fitted(start, end, half_width, kerb, is_deck);
        }
    }

    /// The places that a pavement passes through, apart from its ends.
    [[nodiscard]] Curve trace(std::uint32_t index, std::size_t side) const {
        constexpr double kApart = 1.5, kWedge = 4;
        const Stretch& stretch = map_.stretches[index];
        const Band& band = bands_[index][side];
        const auto margin = [&](std::size_t end) {
            return reach_of({index, end}, band) + kApart + kWedge * (band.from_kerb - band.ends_from_kerb[end]);
        };
        const double from = stretch.from + margin(0), to = stretch.to - margin(1);
        Curve line;
        if (to - from < kApart) return line;
        for (const Section& cut : stretch.chain->path.sections(from, to, kStep)) {
            const Point point = cut.at(side == 0 ? -band.middle : band.middle);
            if (line.empty() || dot(point - line.back().position, cut.forward()) > kApart)
                line.push_back({{point}, map_.height(stretch, cut.station, point) + kKerbHeight});
        }
        return line;
    }

    void add_pavement(std::uint32_t index, std::size_t side) {
        const Band& band = bands_[index][side];
        if (band.half_width == 0) return;
        const auto stored = [&](std::uint32_t point) {
            return CurvePoint{{points_[point]}, to_metres(network_.walk_points[point]).y};
        };
        Curve line = trace(index, side);
        line.insert(line.begin(), stored(band.end_points[0]));
        line.push_back(stored(band.end_points[1]));
        const bool is_deck = map_.stretches[index].street().is_deck();
        const std::size_t end = line.size() - 1;
        std::uint32_t start = band.end_points[0];
        for (std::size_t first = 0, last = 1; first < end; first = last++) {
            const auto is_open = [&](std::size_t to) {
                return is_clear(line[to - 1].position, line[to].position, is_deck);
            };
            const bool is_walkable = is_open(last);
            while (last < end && is_straight(std::span(line).subspan(first, last + 2 - first)) &&
                   is_open(last + 1) == is_walkable)
                ++last;
            const std::uint32_t next = last == end ? band.end_points[1] : add_point(line[last].position, line[last].y);
            const double kerb = std::min(first == 0 ? band.ends_from_kerb[0] : band.from_kerb,
                                         last == end ? band.ends_from_kerb[1] : band.from_kerb);
            if (is_walkable)
                add_fitted(side == 0 ? next : start, side == 0 ? start : next, band.half_width, kerb, is_deck);
            start = next;
        }
    }

    void add_crossing(StretchArm arm, std::uint32_t junction, std::vector<Zebra>& zebras) {
        constexpr double kHalfWidth = kZebraWidth / 2 - 0.3;
        const std::optional<double> reach = map_.end_of(arm).zebra;
        const Band &left = band_of(arm, -1), &right = band_of(arm, 1);
        if (!reach || left.half_width == 0 || right.half_width == 0 ||
            zebras.size() == format::kMostCrossingsAtAJunction)
            return;
        const Street& street = map_.stretches[arm.stretch].street();
        const std::uint32_t from = left.end_points[arm.end], to = right.end_points[arm.end];
        const Zebra zebra{std::uint32_t(network_.crossings.size()),
                          map_.outwards(arm, *reach, -street.half_width).position,
                          map_.outwards(arm, *reach, street.half_width).position, points_[from], points_[to]};
        const Point way = direction(zebra.from, zebra.to);
        const auto grazes_a_wall = [&](double side) {
            const Point edge = right_of(way) * (side * kHalfWidth);
            return !street.is_deck() && is_walled(site_, zebra.from - way * 0.6 + edge, zebra.to + way * 0.6 + edge);
        };
        if (grazes_a_wall(-1) || grazes_a_wall(1) ||
            !is_clear(points_[from], zebra.from - way * 0.6, street.is_deck()) ||
            !is_clear(points_[to], zebra.to + way * 0.6, street.is_deck()) || !add_walk(from, to, kHalfWidth, 0, 0)) {
            return;
        }
        network_.walks.back().crossing = zebra.crossing;
        network_.crossings.push_back(
            {.junction = junction,
             .seat = std::uint32_t(zebras.size()),
             .kerbs = {float(dot(zebra.from - points_[from], way)), float(dot(points_[to] - zebra.to, way))}});
        zebras.push_back(zebra);
    }

    const StretchMap& map_;
    const Site& site_;
    prefab::RoadNetwork& network_;
    std::vector<std::array<Band, 2>> bands_;  ///< By stretch: left and right.
    std::vector<Point> points_;
};

}  // namespace

std::vector<std::vector<Zebra>> add_walks(const StretchMap& map, bool with_paths, prefab::RoadNetwork& network) {
    WalkBuilder builder(map, network);
    builder.add_pavements();
    if (with_paths) builder.add_paths();
    return builder.add_crossings();
}

}  // namespace sprawl::city
