#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/walks.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kLongestWalk = 48, kStepOnSlopes = 6;
static_assert(kKerbHeight == format::kKerbMetres);

/// The clear strip of one pavement, measured from the centre line.
struct Band {
    double middle = 0;
    double half_width = 0;  ///< 0 if there is none.
    double from_kerb = 0;
    std::array<std::uint32_t, 2> end_points{};
};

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
            for (const Section& cut : path.path.sections(0, path.path.length(), 2 * kStepOnSlopes)) {
                const auto beside = site_.streets.nearest(cut.position, 7);
                if (beside && beside->gap < beside->street->pavement + 0.5) {
                    last.reset();
                    continue;
                }
                const auto [entry, is_new] = shared.try_emplace({cut.position.x, cut.position.z});
                if (is_new) entry->second = add_point(cut.position, site_.terrain.height(cut.position));
                if (last && is_clear(points_[*last], cut.position, false))
                    add_walk(*last, entry->second, std::clamp(path.half_width - 0.5, 0.1, 2.5), 0, bustle);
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
                                                         : end.trim;
        return end.zebra.value_or(std::min(unpainted, (stretch.to - stretch.from) / 2));
    }

    std::uint32_t add_point(Point point, double y) {
        points_.push_back(point);
        network_.walk_points.push_back(world_position(point, y));
        return std::uint32_t(points_.size() - 1);
    }

    [[nodiscard]] bool is_clear(Point from, Point to, bool is_deck) const {
        constexpr double kStep = 2;
        const int steps = int(std::ceil(distance(from, to) / kStep));
        for (int step = 0; step <= steps; ++step) {
            const Point point = between(from, to, steps > 0 ? double(step) / steps : 0);
            const auto is_road = [&](const Street* street) {
                return street->road->road_class < RoadClass::service && street->is_deck() == is_deck;
            };
            if (std::ranges::any_of(site_.streets.carriageways_at(point, 0.4), is_road) ||
                (!is_deck && is_walled(site_, point)) || !contains(site_.description.bounds, point)) {
                return false;
            }
        }
        return true;
    }

    bool add_walk(std::uint32_t from, std::uint32_t to, double half_width, double kerb, double share = 1) {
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

    /// Joins the pavement on the left of one arm to that on the right of the next.
    void add_corner(StretchArm right, StretchArm left) {
        constexpr double kSamePoint = 1.2;
        Band &first = band_of(right, -1), &second = band_of(left, 1);
        const auto place = [&](StretchArm arm, const Band& band, double side) {
            const Stretch& stretch = map_.stretches[arm.stretch];
            const double reach = reach_of(arm, band);
            const Bearing bearing = map_.outwards(arm, reach, side * band.middle);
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
        const double kerb = std::min(first.from_kerb, second.from_kerb);
        const bool is_deck = map_.stretches[right.stretch].street().is_deck();
        const std::optional<Point> corner = corner_between({from.position, -from.forward}, to);
        if (corner && is_clear(from.position, *corner, is_deck) && is_clear(*corner, to.position, is_deck)) {
            const std::uint32_t middle = add_point(*corner, y);
            add_walk(start, middle, half_width, kerb);
            add_walk(middle, end, half_width, kerb);
        } else if (is_clear(from.position, to.position, is_deck)) {
            add_walk(start, end, half_width, kerb);
        }
    }

    void add_pavement(std::uint32_t index, std::size_t side) {
        const Stretch& stretch = map_.stretches[index];
        const Band& band = bands_[index][side];
        if (band.half_width == 0) return;
        const double from = stretch.from + reach_of({index, 0}, band), to = stretch.to - reach_of({index, 1}, band);
        const bool is_deck = stretch.street().is_deck();
        const auto [start, end] = band.end_points;
        const bool is_level = !is_deck && site_.terrain.is_level(bounds_of(std::array{points_[start], points_[end]}));
        const std::vector<Section> cuts =
            stretch.chain->path.sections(from, std::max(from, to), is_level ? kLongestWalk : kStepOnSlopes);
        std::uint32_t last = start;
        for (const Section& cut : std::span(cuts).subspan(1)) {
            const Point point = cut.at(side == 0 ? -band.middle : band.middle);
            const bool is_end = &cut == &cuts.back();
            const bool is_cramped =
                dot(point - points_[last], cut.forward()) < 1.5 || distance(point, points_[end]) < 1.5;
            if (!is_end && is_cramped) continue;
            const std::uint32_t next =
                is_end ? end : add_point(point, map_.height(stretch, cut.station, point) + kKerbHeight);
            if (is_clear(points_[last], points_[next], is_deck))
                add_walk(side == 0 ? next : last, side == 0 ? last : next, band.half_width, band.from_kerb);
            last = next;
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
                          map_.outwards(arm, *reach, street.half_width).position};
        const Point way = direction(zebra.from, zebra.to);
        if (!is_clear(points_[from], zebra.from - way * 0.6, street.is_deck()) ||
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
