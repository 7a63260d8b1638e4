#include <sprawl/city/detail/site/junctions.h>

#include <map>
#include <queue>

namespace sprawl::city {
namespace {

constexpr double kSharpestCorner = 25 * kDegree;
constexpr double kBluntestCorner = 152 * kDegree;

/// An arm as seen from its junction, looking outwards.
struct Spoke {
    Arm arm;
    Point way;

    [[nodiscard]] Street& street() const { return *arm.street; }
    [[nodiscard]] RoadClass rank() const { return street().road->road_class; }
    [[nodiscard]] Point at(double reach, double right) const {
        return street().path.at(street().from_end(arm.end, reach)).at(arm.end == 0 ? right : -right);
    }
    [[nodiscard]] double lift(double reach) const { return street().lift(street().from_end(arm.end, reach)); }
};

/// How far along a street its kerb meets that of another, which leaves at `angle` from it.
double kerb_meeting(const Street& street, const Street& other, double angle) {
    return (other.half_width + street.half_width * std::cos(angle)) / std::sin(angle);
}

/// Rounds the corner between `right` and the next spoke anticlockwise. Empty if there is no room.
Ring fillet(const Spoke& right, const Spoke& left, double angle) {
    constexpr int kSteps = 4;
    const double radius = std::max(right.rank(), left.rank()) == RoadClass::service ? 1.5 : 4.0;
    const double on_right = kerb_meeting(right.street(), left.street(), angle);
    const double on_left = kerb_meeting(left.street(), right.street(), angle);
    const double tangent = std::min({radius / std::tan(angle / 2), 1.5 * radius,
                                     right.street().path.length() - on_right, left.street().path.length() - on_left});
    if (tangent < 0.5 || on_right < 0 || on_left < 0) return {};
    const Point hub = right.at(0, 0);
    const Point start = right.at(on_right + tangent, -right.street().half_width);
    const Point end = left.at(on_left + tangent, left.street().half_width);
    const Point corner = hub + right.way * on_right - right_of(right.way) * right.street().half_width;
    Ring ring{hub};
    for (int step = 0; step <= kSteps; ++step) {
        const double share = double(step) / kSteps;
        ring.push_back(between(between(start, corner, share), between(corner, end, share), share));
    }
    return ring;
}

/// Fills the wedge between the square ends of two bands, and tapers from the wider to the narrower.
Ring elbow(const Spoke& right, const Spoke& left, double angle, double right_half, double left_half) {
    constexpr double kTaper = 5;
    const auto taper = [&](const Spoke& spoke, double growth) {
        return std::clamp(growth * kTaper, 0.0, spoke.street().path.length() / 2);
    };
    const Point hub = right.at(0, 0);
    const Point start = right.at(taper(right, left_half - right_half), -right_half);
    const Point end = left.at(taper(left, right_half - left_half), left_half);
    const double opening = angle - kTurn / 2;
    if (opening < 1e-4 && right_half == left_half) return {};
    Ring ring{hub, right.at(1, 0), start};
    if (opening > 20 * kDegree) {
        const Point outwards = direction(right.way + left.way, {});
        ring.push_back(hub + outwards * (std::min(right_half, left_half) / std::max(std::cos(opening / 2), 0.7)));
    }
    ring.insert(ring.end(), {end, left.at(1, 0)});
    return ring;
}

/// Each point is as high as the spoke that it lies farther along.
void lift_corner(const Ring& corner, const Spoke& right, const Spoke& left) {
    if (corner.empty()) return;
    std::vector<Metres3>& fan = right.street().deck_corners.emplace_back();
    for (const Point point : corner) {
        const double on_right = dot(point - corner[0], right.way), on_left = dot(point - corner[0], left.way);
        fan.push_back({point.x, on_right > on_left ? right.lift(on_right) : left.lift(on_left), point.z});
    }
}

void add_corner(const Spoke& right, const Spoke& left) {
    double angle = angle_between(right.way, left.way);
    if (angle < 0) angle += kTurn;
    if (angle < kSharpestCorner) return;
    Street &first = right.street(), &second = left.street();
    Street& owner = right.rank() <= left.rank() ? first : second;
    const auto keep = [](std::vector<Ring>& rings, Ring ring) {
        if (!ring.empty()) rings.push_back(std::move(ring));
    };
    Ring corner = angle < kBluntestCorner ? fillet(right, left, angle)
                                          : elbow(right, left, angle, first.half_width, second.half_width);
    if (!first.lifts.empty() && right.lift(0) != 0) return lift_corner(corner, right, left);
    // An elbow would reach over the head of a cutting.
    if (angle >= kBluntestCorner && (first.is_sunken() || second.is_sunken())) return;
    keep(owner.corners, std::move(corner));
    if (angle < kBluntestCorner) return;
    if (first.pavement == 0 || second.pavement == 0) return;
    keep(owner.pavement_elbows,
         elbow(right, left, angle, first.half_width + first.pavement, second.half_width + second.pavement));
}

void set_rules(const Spoke& spoke, const std::vector<Spoke>& spokes, bool mapped_signals) {
    Street& street = spoke.street();
    StreetEnd& end = street.ends[spoke.arm.end];
    RoadClass crossing_rank = RoadClass::railway;
    int streets_met = 0;
    double setback = 0;
    for (const Spoke& other : spokes) {
        // A driveway does not interrupt the street that it joins.
        if (&other == &spoke || (other.rank() == RoadClass::service && spoke.rank() != RoadClass::service)) continue;
        ++streets_met;
        const double angle = std::abs(angle_between(spoke.way, other.way));
        if (angle < kSharpestCorner || angle > kBluntestCorner) continue;
        setback = std::max({setback, kerb_meeting(street, other.street(), angle), other.street().half_width / 2});
        crossing_rank = std::min(crossing_rank, other.rank());
    }
    if (streets_met < 2 || setback == 0) return;
    end.setback = setback;
    if (street.pavement == 0) return;
    const bool both_busy = std::max(spoke.rank(), crossing_rank) <= RoadClass::tertiary;
    const bool one_busy = std::min(spoke.rank(), crossing_rank) <= RoadClass::secondary;
    end.signals = mapped_signals || both_busy || (street.urban && one_busy && streets_met > 2);
    end.zebra = end.signals || street.urban;
    end.gives_way = end.signals || spoke.rank() >= crossing_rank;
}

}  // namespace

void shape_junction(std::vector<Arm> arms, bool mapped_signals) {
    constexpr double kSightLine = 5;
    std::erase_if(arms,
                  [](const Arm& arm) { return arm.street->is_deck() && arm.street->ends[arm.end].bridge_run > 0; });
    if (arms.size() < 2) return;
    std::vector<Spoke> spokes;
    for (const Arm& arm : arms) {
        Spoke& spoke = spokes.emplace_back(arm);
        spoke.way = direction(spoke.at(0, 0), spoke.at(std::min(kSightLine, arm.street->path.length() / 2), 0));
    }
    std::ranges::stable_sort(spokes, {}, [](const Spoke& spoke) { return angle_between({1, 0}, spoke.way); });
    for (std::size_t index = 0; index < spokes.size(); ++index) {
        add_corner(spokes[index], spokes[(index + 1) % spokes.size()]);
        set_rules(spokes[index], spokes, mapped_signals);
    }
}

std::unordered_map<std::int64_t, DeckPoint> find_decks(const std::vector<Road>& roads) {
    constexpr double kLayerHeight = 6, kHighestLayer = 3;
    struct Vertex {
        std::vector<std::pair<std::int64_t, double>> links;
        DeckPoint deck;
        bool grouped = false;
    };
    std::map<std::int64_t, Vertex> vertices;
    for (const Road& road : roads) {
        for (std::size_t index = 1; road.bridge && !road.tunnel && index < road.line.size(); ++index) {
            const RoadVertex &from = road.line[index - 1], &to = road.line[index];
            for (const auto& [here, there] : {std::pair(from.id, to.id), std::pair(to.id, from.id)}) {
                Vertex& vertex = vertices[here];
                vertex.links.emplace_back(there, distance(from.position, to.position));
                vertex.deck.height =
                    std::max(vertex.deck.height, kLayerHeight * std::clamp<double>(road.layer, 1, kHighestLayer));
            }
        }
    }
    using Visit = std::pair<double, std::int64_t>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> visits;
    for (const Road& road : roads) {
        if (road.bridge && !road.tunnel) continue;
        // Steps and lifts reach a bridge at its height; only a way of its own kind at its end brings it down.
        for (const RoadVertex& point : road.line) {
            const auto found = vertices.find(point.id);
            if (found != vertices.end() && (carries_cars(road.road_class) || found->second.links.size() == 1)) {
                visits.emplace(0, point.id);
            }
        }
    }
    while (!visits.empty()) {
        const auto [run, id] = visits.top();
        visits.pop();
        Vertex& vertex = vertices[id];
        if (run >= vertex.deck.run) continue;
        vertex.deck.run = run;
        for (const auto& [next, step] : vertex.links) visits.emplace(run + step, next);
    }
    std::unordered_map<std::int64_t, DeckPoint> decks;
    for (auto& [first, start] : vertices) {
        if (std::exchange(start.grouped, true)) continue;
        std::vector<std::int64_t> bridge{first};
        double longest_run = 0, height = 0;
        for (std::size_t index = 0; index < bridge.size(); ++index) {
            const Vertex& vertex = vertices[bridge[index]];
            height = std::max(height, vertex.deck.height);
            for (const auto& [next, step] : vertex.links) {
                longest_run = std::max(longest_run, (vertex.deck.run + step + vertices[next].deck.run) / 2);
                if (!std::exchange(vertices[next].grouped, true)) bridge.push_back(next);
            }
        }
        if (longest_run < kLayerHeight * kRampRunPerMetre) continue;
        for (const std::int64_t id : bridge)
            decks[id] = {vertices[id].deck.run, std::min(height, longest_run / kRampRunPerMetre)};
    }
    return decks;
}

}  // namespace sprawl::city
