#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/materials.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kLineWidth = 0.14;

/// Paints the part of one street that belongs to a tile.
class Painter {
public:
    Painter(Tile& tile, const Street& street, Shape& shape) : tile_(tile), street_(street), shape_(shape) {}

    void paint_street() {
        const double start = paint_end(0), end = street_.path.length() - paint_end(1);
        double from = start;
        for (const double station : painted_crossings(street_)) {
            paint_zebra(station - kZebraWidth / 2);
            paint_lanes(from, station - kZebraWidth);
            from = station + kZebraWidth;
        }
        paint_lanes(from, end);
        if (street_.urban && !street_.is_deck()) paint_kerbsides(start, end);
    }

    void lay_rails() {
        constexpr double kHalfGauge = 0.75;
        const Paint steel{material::bare_metal, {0.3f, 0.27f, 0.25f}};
        for (const double side : {-kHalfGauge, kHalfGauge}) {
            strip(0, street_.path.length(), side, 0.1, steel, Lies::anywhere, 3 * kPaintLevel);
        }
    }

private:
    enum class Lies : std::uint8_t { anywhere, clear_of_other_streets };

    void strip(double from, double to, double offset, double width, Paint paint,
               Lies lies = Lies::clear_of_other_streets, double level = kPaintLevel) {
        const double spacing = street_.is_deck() ? kDeckStep / 2 : 24;
        const std::vector<Section> cuts = street_.path.sections(from, to, spacing);
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Section &start = cuts[index - 1], &end = cuts[index];
            const Point middle = between(start.at(offset), end.at(offset));
            if (!contains(tile_.bounds, middle)) continue;
            const auto is_shared = [&](Point point) {
                const std::optional<StreetPoint> other = tile_.site.streets.nearest(point, -0.3, &street_);
                return other && other->street->is_deck() == street_.is_deck() &&
                       other->street->road->road_class != RoadClass::service && other->station > 0.01 &&
                       other->station < other->street->path.length() - 0.01;
            };
            if (lies != Lies::anywhere &&
                std::ranges::any_of(std::array{start.at(offset), middle, end.at(offset)}, is_shared))
                continue;
            const double left = offset - width / 2, right = offset + width / 2;
            if (!street_.is_deck()) {
                const Ring quad{start.at(right), end.at(right), end.at(left), start.at(left)};
                drape(shape_, tile_.site.terrain, clipped(quad, tile_.site.description.bounds), level, paint,
                      paint.material == material::lit_asphalt ? lanes_of(street_) : GroundMapping{});
                continue;
            }
            const auto on_deck = [&](const Section& cut, double side) {
                return shape_.local(cut.at(side), deck_y(tile_.site.terrain, street_, cut.station) + 2 * level);
            };
            shape_.add_flat({on_deck(start, right), on_deck(end, right), on_deck(end, left), on_deck(start, left)},
                            paint);
        }
    }

    /// Lays a library mesh on the paint, for those who go with the street (1) or against it (-1).
    void mark(Prop prop, double station, double offset, double way, bool is_mirrored = false) {
        constexpr double kReach = 3;
        const Section cut = street_.path.at(station);
        const Point place = cut.at(offset);
        const Site& site = tile_.site;
        if (!contains(tile_.bounds, place) || street_.is_deck() || !site.terrain.is_level(around(place, kReach)) ||
            site.streets.nearest(place, kReach, &street_))
            return;
        tile_.place(prop, {place, site.terrain.height(place) + 2 * kPositionStep, cut.forward() * way,
                           stretch(is_mirrored ? -1 : 1, 1, 1)});
        if (prop == Prop::lane_post) return;
        tile_.prefab.nodes.back().kind = format::SurfaceKind::road;
        tile_.prefab.nodes.back().source = street_.road->source;
    }

    /// In each lane that comes up to a junction.
    void paint_arrows(std::size_t end) {
        const LaneLayout& lanes = street_.lanes;
        const int count = lanes.count_towards(end);
        for (int from_left = 0; from_left < count; ++from_left) {
            const int lane = lanes.lane_towards(end, from_left);
            const bool is_outer = from_left + 1 == count;
            const Prop arrow = count == 1                    ? Prop::word_slow
                               : from_left == 0 && count > 2 ? Prop::arrow_left
                               : from_left == 0 || is_outer  ? Prop::arrow_ahead_or_left
                                                             : Prop::arrow_ahead;
            for (const double gap : {5.0, 29.0}) {
                const double reach = clear_reach(street_, end) + gap;
                if (reach + 12 > street_.path.length() - clear_reach(street_, 1 - end) || is_bus_lane(street_, lane))
                    continue;
                mark(arrow, street_.from_end(end, reach), lanes.edge(lane) + lanes.lane_width / 2, end == 0 ? -1 : 1,
                     is_outer && count > 1);
            }
        }
    }

    /// Surfaces a lane with coloured asphalt, and says at intervals whom it is for.
    void paint_kept_lane(double from, double to, double offset, double width, Rgb colour, Prop sign, double way) {
        constexpr double kSpacing = 26;
        strip(from, to, offset, width, {material::lit_asphalt, colour}, Lies::clear_of_other_streets, kPositionStep);
        for (double station = from + 8; station < to - 5; station += kSpacing) mark(sign, station, offset, way);
    }

    /// Gutters, and the lines that part one parking space from the next.
    void paint_kerbsides(double from, double to) {
        constexpr double kGutter = 0.36, kTick = 0.6;
        const LaneLayout& lanes = street_.lanes;
        if (to - from < 2) return;
        for (const double side : {-1.0, 1.0}) {
            strip(from, to, side * (street_.half_width - kGutter / 2), kGutter, {material::road_paint, grey(0.15f)});
            if (side < 0 ? !lanes.parking_left || has_cycle_lane(street_) : !lanes.parking_right) continue;
            const double edge = lanes.edge(side < 0 ? 0 : lanes.lanes) + side * (kTick + kLineWidth) / 2;
            for (double station = from + kParkingSpace / 2; station < to; station += kParkingSpace)
                strip(station, station + kLineWidth, edge, kTick, white_);
        }
    }

    void paint_kept_lanes(double from, double to) {
        constexpr double kCycleLane = 1.3, kPostSpacing = 4;
        const LaneLayout& lanes = street_.lanes;
        for (int lane = 0; lane < lanes.lanes; ++lane) {
            if (!is_bus_lane(street_, lane)) continue;
            paint_kept_lane(from, to, lanes.edge(lane) + lanes.lane_width / 2, lanes.lane_width - 1.1,
                            {0.115f, 0.052f, 0.045f}, Prop::word_bus, lane < lanes.oncoming ? -1 : 1);
        }
        if (!has_cycle_lane(street_)) return;
        paint_kept_lane(from, to, lanes.edge(0) - 0.35 - kCycleLane / 2, kCycleLane, {0.05f, 0.13f, 0.07f},
                        Prop::cycle_mark, 1);
        for (double station = from + 1; station < to; station += kPostSpacing)
            mark(Prop::lane_post, station, lanes.edge(0) - 0.2, 1);
    }

    void paint_zebra(double from) {
        constexpr double kPitch = 1.2, kBar = 0.55;
        const int bars = int((2 * street_.half_width - kBar) / kPitch);
        for (int bar = 0; bar < bars; ++bar)
            strip(from, from + kZebraWidth, (bar - (bars - 1) / 2.0) * kPitch, kBar, white_);
    }

    /// Returns how far from that end the lane lines begin.
    double paint_end(std::size_t end) {
        constexpr double kStopLine = 0.45;
        const StreetEnd& rules = street_.ends[end];
        const double reach = clear_reach(street_, end);
        if (!is_end_painted(street_, end)) return reach;
        const auto lower_station = [&](double near, double far) {
            return std::min(street_.from_end(end, near), street_.from_end(end, far));
        };
        if (rules.zebra) paint_zebra(lower_station(rules.setback + kZebraGap, rules.setback + kZebraGap + kZebraWidth));
        const LaneLayout& lanes = street_.lanes;
        const double left = lanes.edge(end == 0 ? 0 : lanes.oncoming),
                     right = lanes.edge(end == 0 ? lanes.oncoming : lanes.lanes);
        if (rules.gives_way && right > left) {
            const double from = lower_station(reach - kStopLine, reach);
            strip(from, from + kStopLine, (left + right) / 2, right - left - 0.3, white_);
            if (street_.urban || rules.signals) paint_arrows(end);
        }
        return reach;
    }

    void paint_dashes(double from, double to, double offset, Paint paint) {
        constexpr double kPitch = 9, kDash = 3;
        const int count = int((to - from + kPitch - kDash) / kPitch);
        const double first = (from + to - (count - 1) * kPitch - kDash) / 2;
        for (int dash = 0; dash < count; ++dash)
            strip(first + dash * kPitch, first + dash * kPitch + kDash, offset, kLineWidth, paint);
    }

    void paint_lanes(double from, double to) {
        const LaneLayout& lanes = street_.lanes;
        const RoadClass rank = street_.road->road_class;
        if (to - from < 2 || (rank == RoadClass::residential && !street_.urban)) return;
        paint_kept_lanes(from, to);
        for (int lane = 1; lane < lanes.lanes; ++lane) {
            if (is_bus_lane(street_, lane) || is_bus_lane(street_, lane - 1)) {
                strip(from, to, lanes.edge(lane), 1.5 * kLineWidth, white_);
                continue;
            }
            if (lane != lanes.oncoming || rank == RoadClass::residential) {
                paint_dashes(from, to, lanes.edge(lane), white_);
                continue;
            }
            for (const double side : {-kLineWidth, kLineWidth})
                strip(from, to, lanes.edge(lane) + side, kLineWidth, yellow_);
        }
        if (rank > RoadClass::secondary) return;
        constexpr double kEdgeGap = 0.45;
        strip(from, to, lanes.edge(0) + (lanes.parking_left ? 0 : kEdgeGap), kLineWidth, white_);
        strip(from, to, lanes.edge(lanes.lanes) - (lanes.parking_right ? 0 : kEdgeGap), kLineWidth, white_);
    }

    Tile& tile_;
    const Street& street_;
    Shape& shape_;
    Paint white_{material::road_paint, grey(0.66f)};
    Paint yellow_{material::road_paint, {0.62f, 0.42f, 0.05f}};
};

}  // namespace

bool has_cycle_lane(const Street& street) {
    return street.urban && street.lanes.parking_left && street.road->one_way &&
           street.road->road_class <= RoadClass::tertiary &&
           Random(mix(seed_of(*street.road), seed_of("cycles"))).chance(0.35);
}

bool has_bus_lanes(const Street& street) {
    const RoadClass rank = street.road->road_class;
    return street.urban && !street.is_deck() && (rank == RoadClass::primary || rank == RoadClass::secondary) &&
           street.lanes.lanes > 2 && Random(mix(seed_of(*street.road), seed_of("buses"))).chance(0.5);
}

bool is_bus_lane(const Street& street, int lane) {
    return has_bus_lanes(street) && (lane == street.lanes.lanes - 1 || (lane == 0 && street.lanes.oncoming > 1));
}

std::vector<double> painted_crossings(const Street& street) {
    std::vector<double> wanted = street.crossings, painted;
    std::ranges::sort(wanted);
    const double end = street.path.length() - clear_reach(street, 1);
    for (double from = clear_reach(street, 0); const double station : wanted) {
        if (station - kZebraWidth < from || station + kZebraWidth > end) continue;
        painted.push_back(station);
        from = station + kZebraWidth;
    }
    return painted;
}

void build_markings(Tile& tile) {
    std::map<const Road*, Shape> roads;
    for (const Street* street : tile.site.streets.near(tile.bounds)) {
        const RoadClass rank = street->road->road_class;
        Painter painter(tile, *street, roads.try_emplace(street->road, tile.bounds.min).first->second);
        if (rank == RoadClass::railway) painter.lay_rails();
        if (rank < RoadClass::service) painter.paint_street();
    }
    for (auto& [road, shape] : roads) tile.add_mesh(std::move(shape), road_node(*road), {}, prefab::Collider::none());
}

}  // namespace sprawl::city
