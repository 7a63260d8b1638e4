#include <sprawl/city/detail/ground/span.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {
namespace {

constexpr double kParapet = 1;
constexpr float kRoadTunnelDistance = 512, kRailTunnelDistance = 128;
constexpr CeilingLight kTunnelLight{14, 0.3f, -0.1f, 256, format::Realm::exterior};

/// Meshes the part of one sunken street that belongs to a tile.
class Digger {
public:
    Digger(Tile& tile, const GroundPlan& plan, const Street& street)
        : tile_(tile), plan_(plan), street_(street), shape_(tile.bounds.min), edge_(street.half_width + kVerge) {}

    void dig() {
        std::vector<Section> cuts = street_.path.sections(0, street_.path.length(), kDeckStep);
        fit_to_next(cuts.front(), 0);
        fit_to_next(cuts.back(), 1);
        for (const auto& [start, end] : cuts | std::views::pairwise) {
            if (contains(tile_.bounds, between(start.position, end.position)))
                add_span({start, end, floor_at(start), floor_at(end)});
        }
        for (const std::size_t end : {0, 1}) close_end(end);
        add_deck_corners(tile_, street_, shape_);
        prefab::MeshNode node = road_node(*street_.road);
        if (street_.road->tunnel) {
            node.streaming_distance = street_.has_cars() ? kRoadTunnelDistance : kRailTunnelDistance;
            node.is_skyline = false;
        }
        tile_.add_mesh(std::move(shape_), std::move(node));
    }

private:
    [[nodiscard]] double floor_at(const Section& cut) const { return deck_y(tile_.site.terrain, street_, cut.station); }

    /// Where two streets meet at a bend, one ends along the other's last cut, so that no wedge stays open between them.
    /// A cutting keeps its own before a tunnel, since its hole in the ground ends square.
    void fit_to_next(Section& cut, std::size_t end) const {
        constexpr double kSharpestCosine = 0.5;
        std::vector<std::pair<const Street*, std::size_t>> arms;
        for (const Street* other : tile_.site.streets.near(around(cut.position, 0))) {
            for (const std::size_t its_end : {0, 1}) {
                if (other != &street_ && other->is_sunken() && other->end_ids[its_end] == street_.end_ids[end])
                    arms.emplace_back(other, its_end);
            }
        }
        if (arms.size() != 1) return;
        const auto [next, its_end] = arms[0];
        if (std::pair(street_.road->tunnel, &street_) < std::pair(next->road->tunnel, next)) return;
        const Point right = next->path.at(next->from_end(its_end, 0)).right;
        if (const double cosine = dot(right, cut.right); std::abs(cosine) > kSharpestCosine)
            cut.right = right * (1 / cosine);
    }

    /// A parapet stands round a cutting, but not in a street.
    [[nodiscard]] double wall_top(Point place) const {
        const bool is_in_street = plan_.use_at(place).cover == Cover::carriageway;
        return tile_.site.terrain.height(place) + (is_in_street ? -kPaintLevel : kParapet);
    }

    void add_span(const DeckSpan& span) {
        const auto [floor, colour] = look_of(street_.is_walkway() ? Cover::path : Cover::track);
        span.draw(shape_, 1, {{edge_, 0}, {-edge_, 0}},
                  street_.has_cars() ? Paint{material::asphalt, kAsphalt}
                                     : Paint{street_.is_walkway() ? material::matte : floor, colour});
        if (street_.road->tunnel) span.draw(shape_, 1, {{-edge_, kTunnelHeight}, {edge_, kTunnelHeight}}, concrete_);
        if (street_.road->tunnel && street_.road->road_class != RoadClass::railway) add_lamp(span);
        for (const double side : {-1.0, 1.0}) {
            for (const auto& [piece, is_open] :
                 part_at_openings(tile_.site, street_, span, edge_ * side, (edge_ + kVerge) * side)) {
                if (!is_open) add_wall(piece, side);
            }
        }
    }

    void add_wall(DeckSpan piece, double side) {
        if (street_.road->tunnel) return piece.draw(shape_, side, {{edge_, kTunnelHeight}, {edge_, 0}}, concrete_);
        const double outside = edge_ + kBarrier, floor = std::min(piece.start_y, piece.end_y);
        const double top = wall_top(between(piece.start.at(outside * side), piece.end.at(outside * side)));
        piece.start_y = piece.end_y = 0;
        piece.draw(shape_, side, {{outside, top - kParapet}, {outside, top}, {edge_, top}, {edge_, floor}}, concrete_);
    }

    void add_lamp(const DeckSpan& span) {
        constexpr double kSpacing = 12, kLength = 1.5, kUnderRoof = kTunnelHeight - 0.05;
        const double station = std::ceil(span.start.station / kSpacing - 0.5) * kSpacing + kSpacing / 2;
        if (station >= span.end.station) return;
        const Section start = street_.path.at(station), end = street_.path.at(station + kLength);
        const Rgb colour{1, 0.8f, 0.55f};
        DeckSpan{start, end, floor_at(start), floor_at(end)}.draw(shape_, 1, {{-0.15, kUnderRoof}, {0.15, kUnderRoof}},
                                                                  {material::room_glow, colour});
        tile_.add_ceiling_light(start.position, floor_at(start) + kUnderRoof - 0.5, colour * 500, kTunnelLight);
    }

    /// Walls up, strip by strip, what no other street carries on from: a dead end, a narrowing, or above a portal.
    void close_end(std::size_t end) {
        const Section cut = street_.path.at(street_.from_end(end, 0));
        const double level = street_.lift(cut.station), way = end == 0 ? -1 : 1;
        if (!contains(tile_.bounds, cut.position) || level > -kSameLevel) return;
        const int strips = int(std::ceil(2 * edge_ / kVerge));
        // A strip stays open only if all of it leads on.
        const double reach = kVerge - edge_ / strips + kPlanStep;
        for (int strip = 0; strip < strips; ++strip) {
            const auto at = [&](double share) { return cut.at(way * edge_ * (2 * (strip + share) / strips - 1)); };
            const Point beyond = at(0.5) + cut.forward() * (way * kVerge / 6);
            const auto leads_into = [&](bool tunnel) {
                return tile_.site.streets.any_at(beyond, reach, [&](const StreetPoint& other) {
                    return other.street != &street_ && other.street->road->tunnel == tunnel &&
                           std::abs(other.lift() - level) < kSameLevel;
                });
            };
            const double bottom = floor_at(cut) + (leads_into(true) ? kTunnelHeight : 0);
            const double top = street_.road->tunnel ? floor_at(cut) + kTunnelHeight
                                                    : wall_top(at(0.5) + cut.forward() * (way * kVerge));
            if (top <= bottom || leads_into(false)) continue;
            shape_.add_moulding(std::array{at(0), at(1)}, false,
                                {{0, bottom}, {0, top}, {-kBarrier, top}, {-kBarrier, bottom}, {0, bottom}}, concrete_);
        }
    }

    Tile& tile_;
    const GroundPlan& plan_;
    const Street& street_;
    Shape shape_;
    double edge_;
    Paint concrete_{material::wall(format::Finish::concrete), kDeckConcrete};
};

}  // namespace

void build_tunnels(Tile& tile, const GroundPlan& plan) {
    for (const Street* street : tile.site.streets.near(tile.bounds)) {
        if (street->is_sunken()) Digger(tile, plan, *street).dig();
    }
}

}  // namespace sprawl::city
