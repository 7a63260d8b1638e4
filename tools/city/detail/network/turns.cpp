#include <sprawl/city/detail/ground/overhead.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/network/turns.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kStraight = 35 * kDegree;

/// The lanes that enter or leave a junction by one arm, from their drivers' left.
struct Mouth {
    StretchArm arm;
    std::vector<std::uint32_t> lanes;
};

/// A way from a mouth to one that leaves.
struct Exit {
    const Mouth* mouth;
    std::vector<StretchArm> through;  ///< The stretches inside the junction, each by the end that it is entered at.
    double angle = 0;                 ///< To the left.
};

struct Turn {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::vector<double> half_widths;
    Curve curve;
    double angle = 0;
    bool gives_way = false;
};

bool comes_within(const Curve& curve, Point from, Point to, double reach) {
    return std::ranges::any_of(curve, [&](const CurvePoint& point) {
        return distance(closest_on_segment(from, to, point.position), point.position) < reach;
    });
}

/// Of the ground that a car covers at each point. Its corners swing wide where the curve bends.
std::vector<double> half_widths_along(const Curve& curve) {
    constexpr std::size_t kHalfCar = 4;
    std::vector<double> half_widths;
    for (std::size_t index = 0; index < curve.size(); ++index) {
        const double bend = angle_between(curve[index - std::min(index, kHalfCar)].forward,
                                          curve[std::min(index + kHalfCar, curve.size() - 1)].forward);
        half_widths.push_back(1.12 + std::min(std::abs(bend), 0.7));
    }
    return half_widths;
}

bool meet(const Turn& first, const Turn& second) {
    for (std::size_t one = 0; first.from != second.from && one < first.curve.size(); ++one) {
        for (std::size_t other = 0; other < second.curve.size(); ++other) {
            const Point gap = second.curve[other].position - first.curve[one].position;
            const double reach = first.half_widths[one] + second.half_widths[other];
            if (dot(gap, gap) < reach * reach && std::abs(second.curve[other].y - first.curve[one].y) < 3) return true;
        }
    }
    return false;
}

/// How far one can go over a crossing before a turn's cars are in reach. A turn may cut the corner of a pavement.
float clear_metres(const Turn& turn, Point from, Point to) {
    const Point way = direction(from, to);
    double clear = distance(from, to);
    for (std::size_t index = 0; index < turn.curve.size(); ++index) {
        const Point offset = turn.curve[index].position - from;
        const double reach = turn.half_widths[index];
        const double aside = std::max(std::abs(leftward(way, offset)) - kZebraWidth / 2, 0.0);
        if (aside < reach && dot(offset, way) > 0)
            clear = std::min(clear, dot(offset, way) - std::sqrt(reach * reach - aside * aside));
    }
    return float(std::max(clear, 0.0));
}

class JunctionBuilder {
public:
    JunctionBuilder(const StretchMap& map, std::span<const LaneDraft> lanes, prefab::RoadNetwork& network)
        : map_(map), lanes_(lanes), index_(map, lanes), network_(network), mouths_(map.stretches.size()) {
        for (std::uint32_t index = 0; index < lanes.size(); ++index) {
            Mouth& mouth = mouths_[lanes[index].stretch][lanes[index].end];
            mouth.arm = {lanes[index].stretch, lanes[index].end};
            mouth.lanes.push_back(index);
        }
    }

    void add_junction(std::span<const std::uint32_t> hubs, std::span<const Zebra> zebras) {
        std::vector<const Mouth*> entries;
        for (const std::uint32_t hub : hubs) {
            for (const StretchArm arm : map_.hubs[hub].arms) {
                if (const Mouth& mouth = mouths_[arm.stretch][arm.end]; !mouth.lanes.empty()) entries.push_back(&mouth);
            }
        }
        turns_.clear();
        for (const Mouth* entry : entries) add_turns(*entry);
        std::ranges::stable_sort(turns_, {}, &Turn::from);
        const auto junction = std::uint32_t(network_.junctions.size());
        network_.junctions.push_back({std::uint32_t(network_.lanes.size()), std::uint32_t(turns_.size())});
        add_signals(hubs, entries, junction);
        for (const Turn& turn : turns_) store(turn, junction);
        find_conflicts(std::span(network_.lanes).last(turns_.size()), zebras);
    }

private:
    [[nodiscard]] const CurvePoint& end_of(const Mouth& mouth) const { return lanes_[mouth.lanes[0]].curve.back(); }

    /// Each by its shortest way, from the leftmost.
    [[nodiscard]] std::vector<Exit> exits_from(const Mouth& entry) const {
        constexpr double kLongestWay = 150, kSharpestTurn = 140 * kDegree;
        std::multimap<double, std::pair<std::uint32_t, std::vector<StretchArm>>> open{
            {0, {map_.end_of(entry.arm).hub, {}}}};
        std::vector<std::uint32_t> seen;
        std::vector<Exit> exits;
        while (!open.empty() && open.begin()->first < kLongestWay) {
            const auto node = open.extract(open.begin());
            const auto& [hub, through] = node.mapped();
            if (std::ranges::contains(seen, hub)) continue;
            seen.push_back(hub);
            for (const StretchArm arm : map_.hubs[hub].arms) {
                const Stretch& stretch = map_.stretches[arm.stretch];
                const Mouth& mouth = mouths_[arm.stretch][1 - arm.end];
                if (stretch.is_inside_junction() && stretch.street().lanes.count_towards(1 - arm.end) > 0) {
                    open.emplace(node.key() + stretch.to - stretch.from,
                                 std::pair(stretch.ends[1 - arm.end].hub, through))
                        ->second.second.push_back(arm);
                } else if (!mouth.lanes.empty()) {
                    const double angle = angle_between(end_of(entry).forward, lanes_[mouth.lanes[0]].curve[0].forward);
                    if (std::abs(angle) < kSharpestTurn) exits.push_back({&mouth, through, angle});
                }
            }
        }
        std::ranges::stable_sort(exits, std::greater{}, &Exit::angle);
        return exits;
    }

    /// As the arrows are painted: left from the left lane, right from the right, and ahead from all.
    void add_turns(const Mouth& entry) {
        const std::vector<Exit> exits = exits_from(entry);
        for (const Exit& exit : exits) {
            const std::vector<std::uint32_t>&in = entry.lanes, &out = exit.mouth->lanes;
            if (std::abs(exit.angle) < kStraight || exits.size() == 1) {
                for (std::size_t pair = 0, pairs = std::max(in.size(), out.size()); pair < pairs; ++pair)
                    add_turn(in[pair * in.size() / pairs], out[pair * out.size() / pairs], exit);
            } else if (exit.angle > 0) {
                add_turn(in.front(), out.front(), exit);
            } else {
                add_turn(in.back(), out.back(), exit);
            }
        }
        for (const std::uint32_t lane : entry.lanes) {
            for (std::size_t tried = 0; tried < exits.size() && !std::ranges::contains(turns_, lane, &Turn::from);
                 ++tried)
                add_turn(lane, exits[exits.size() - 1 - tried].mouth->lanes.back(), exits[exits.size() - 1 - tried]);
        }
    }

    /// Whether it is gentle enough to drive, and stays on the carriageway.
    [[nodiscard]] bool is_drivable(const Curve& curve, bool must_check_kerbs) const {
        constexpr double kTightest = 1.6, kRoundedKerb = 0.3;
        return tightest_radius(curve) > kTightest && length_of(curve) < 1000 &&
               !(must_check_kerbs && std::ranges::any_of(
                                         curve,
                                         [&](const CurvePoint& point) {
                                             return !map_.site.streets.nearest(point.position, kRoundedKerb);
                                         }));
    }

    void add_turn(std::uint32_t from, std::uint32_t to, const Exit& exit) {
        constexpr double kSpacing = 1, kCutLeft = 3.4, kCutRight = 2, kInAnotherLane = 1.95;
        constexpr std::ptrdiff_t kMostFromALane = 32;
        if (std::ranges::count(turns_, from, &Turn::from) == kMostFromALane) return;
        const CurvePoint &start = lanes_[from].curve.back(), &end = lanes_[to].curve.front();
        const auto trace = [&](std::span<const StretchArm> through) {
            std::vector<Point> corners{start.position};
            Bearing last = start;
            for (const StretchArm arm : through) {
                const Stretch& stretch = map_.stretches[arm.stretch];
                const double offset = stretch.street().lanes.offset_towards(1 - arm.end, 0);
                const Bearing middle = map_.outwards(arm, (stretch.to - stretch.from) / 2, offset);
                if (dot(middle.position - last.position, last.forward) < 3 ||
                    dot(end.position - middle.position, middle.forward) < 3) {
                    continue;
                }
                extend(corners, std::exchange(last, middle), middle);
            }
            extend(corners, last, end);
            return round_corners(corners, exit.angle > 0 ? kCutLeft : kCutRight, kSpacing);
        };
        const bool is_wide = !exit.through.empty();
        Curve curve = trace({});
        if (!is_drivable(curve, is_wide)) curve = trace(exit.through);
        if (!is_drivable(curve, is_wide) || !lay_on_road(curve, start, end)) return;
        // A short bridge lies on the ground, across the street that it should pass over.
        if (index_.touches(curve, kInAnotherLane, [&](std::uint32_t lane) { return lane != from && lane != to; }))
            return;
        const StreetEnd& rules = map_.end_of({lanes_[from].stretch, lanes_[from].end}).rules;
        const bool gives_way = exit.angle > kStraight || (rules.gives_way && !rules.signals);
        turns_.push_back({from, to, half_widths_along(curve), curve, exit.angle, gives_way});
    }

    /// False if a building is in the way.
    [[nodiscard]] bool lay_on_road(Curve& curve, const CurvePoint& start, const CurvePoint& end) const {
        const Terrain& terrain = map_.site.terrain;
        const double first_lift = start.y - terrain.height(start.position),
                     last_lift = end.y - terrain.height(end.position);
        for (CurvePoint& point : curve) {
            const double gone = distance(start.position, point.position);
            const double share = gone / std::max(gone + distance(point.position, end.position), 0.01);
            const double lift = std::lerp(first_lift, last_lift, share);
            point.y = terrain.height(point.position) + lift;
            point.bank = std::lerp(start.bank, end.bank, share);
            if (lift < 1 && is_walled(map_.site, point.position)) return false;
        }
        return true;
    }

    /// Arms that lie along the greatest street have one stage, and the rest have the other.
    void add_signals(std::span<const std::uint32_t> hubs, std::span<const Mouth* const> entries,
                     std::uint32_t junction) {
        const auto rank = [&](const Mouth* mouth) {
            return map_.stretches[mouth->arm.stretch].street().road->road_class;
        };
        const Point axis = entries.empty() ? Point{1, 0} : end_of(*std::ranges::min(entries, {}, rank)).forward;
        const auto stage_of = [&](Point way) {
            return std::uint8_t(std::abs(dot(way, axis)) < std::cos(40 * kDegree));
        };
        for (const std::uint32_t hub : hubs) {
            for (const StretchArm arm : map_.hubs[hub].arms) {
                const StretchEnd& end = map_.end_of(arm);
                const Mouth& mouth = mouths_[arm.stretch][arm.end];
                const std::uint8_t stage = stage_of(map_.outwards(arm, end.trim, 0).forward);
                for (const std::uint32_t lane : mouth.lanes) network_.lanes[lane].stage = stage;
                const auto pole = end.street ? signal_pole(map_.site, *end.street, arm.end) : std::nullopt;
                if (!pole) continue;
                network_.junctions[junction].flags |= format::kJunctionHasSignals;
                network_.signals.push_back({world_position(pole->position, pole->y),
                                            {float(pole->facing.x), float(pole->facing.z)},
                                            junction,
                                            mouth.lanes.empty() ? format::kEitherStage : stage,
                                            material::signal_glow});
            }
        }
    }

    void store(const Turn& turn, std::uint32_t junction) {
        const auto number = std::uint32_t(network_.lanes.size());
        format::Lane& stored = store_lane(map_, map_.stretches[lanes_[turn.to].stretch].street(), turn.curve, network_);
        format::Lane& before = network_.lanes[turn.from];
        if (before.next_count++ == 0) before.first_next = number;
        stored.junction = before.junction = junction;
        stored.first_next = turn.to;
        stored.next_count = 1;
        stored.stage = before.stage;
        stored.flags = format::kLaneIsTurn | (turn.gives_way ? format::kLaneGivesWay : 0) |

                       (turn.angle > kStraight    ? format::kLaneTurnsLeft
                        : turn.angle < -kStraight ? format::kLaneTurnsRight
                                                  : 0);
    }

    void find_conflicts(std::span<format::Lane> stored, std::span<const Zebra> zebras) {
        constexpr double kFromZebra = kZebraWidth / 2 + 1;
        const auto bit = [](std::size_t turn) { return std::uint64_t{1} << turn % 64; };
        for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
            for (std::size_t other = 0; other < turn; ++other) {
                if (!meet(turns_[turn], turns_[other])) continue;
                stored[turn].conflicts |= bit(other);
                stored[other].conflicts |= bit(turn);
            }
            for (const Zebra& zebra : zebras) {
                if (!comes_within(turns_[turn].curve, zebra.from, zebra.to, kFromZebra)) continue;
                format::Crossing& crossing = network_.crossings[zebra.crossing];
                crossing.conflicts |= bit(turn);
                stored[turn].crossings |= 1u << crossing.seat;
                crossing.kerbs[0] = std::min(crossing.kerbs[0], clear_metres(turns_[turn], zebra.start, zebra.end));
                crossing.kerbs[1] = std::min(crossing.kerbs[1], clear_metres(turns_[turn], zebra.end, zebra.start));
            }
        }
    }

    const StretchMap& map_;
    std::span<const LaneDraft> lanes_;
    LaneIndex index_;
    prefab::RoadNetwork& network_;
    std::vector<std::array<Mouth, 2>> mouths_;  ///< By stretch, and by the end that the lanes lead to.
    std::vector<Turn> turns_;                   ///< Of the junction in hand.
};

}  // namespace

void add_junctions(const StretchMap& map, std::span<const LaneDraft> lanes, std::span<const std::vector<Zebra>> zebras,
                   prefab::RoadNetwork& network) {
    JunctionBuilder builder(map, lanes, network);
    for (std::size_t junction = 0; junction < map.junctions.size(); ++junction)
        builder.add_junction(map.junctions[junction], zebras[junction]);
}

}  // namespace sprawl::city
