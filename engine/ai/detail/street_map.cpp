#include <sprawl/ai/detail/street_map.h>

#include <numeric>

namespace sprawl::ai::detail {
namespace {

using format::LaneKnot;

constexpr int kLaneCellShift = 7, kWalkCellShift = 5;

float2 forward_of(const LaneKnot& knot) { return float2(int2(knot.heading[0], knot.heading[1])) / LaneKnot::kUnit; }
float station_of(const LaneKnot& knot) { return knot.station / LaneKnot::kStationsPerMetre; }

/// Searches ever further, among the pieces where someone may appear.
template <class Measure>
std::optional<Nearest> find_nearest(const PieceGrid& grid, WorldPosition position, Measure measure) {
    std::optional<Nearest> best;
    float best_gap = kFar;
    for (float reach = 16; reach / 2 < best_gap && reach <= 8 * kWorldLimitMetres; reach *= 2) {
        grid.for_each_near(position, reach, [&](const Piece& piece) {
            if (piece.bustle == 0) return;
            const Nearest found = measure(piece);
            if (const float gap = length(offset_between(position, found.position)); gap < best_gap) {
                best = found;
                best_gap = gap;
            }
        });
    }
    return best;
}

}  // namespace

StreetMap::StreetMap(const format::Roads& all, memory::Pool& pool)
    : roads{all},
      lane_grid{cut_lanes(pool), kLaneCellShift, pool},
      walk_grid{cut_walks(pool), kWalkCellShift, pool},
      first_leaving_(roads.walk_points.size() + 1, 0u, pool),
      leaving_(2 * roads.walks.size(), 0u, pool) {
    for (WalkLeg leg = 0; leg < leaving_.size(); ++leg) ++first_leaving_[start_of(leg)];
    std::partial_sum(first_leaving_.begin(), first_leaving_.end(), first_leaving_.begin());
    for (WalkLeg leg = 0; leg < leaving_.size(); ++leg) leaving_[--first_leaving_[start_of(leg)]] = leg;
}

Vector<Piece> StreetMap::cut_lanes(memory::Pool& pool) const {
    Vector<Piece> pieces{pool};
    for (std::uint32_t id = 0; id < roads.lanes.size(); ++id) {
        const format::Lane& lane = roads.lanes[id];
        const int bustle = has(lane, format::kLaneIsTurn)     ? 0
                           : has(lane, format::kLaneDeadEnds) ? (lane.bustle + 1) / 2
                                                              : lane.bustle;
        add_pieces(pieces, id, length_of(id), std::uint8_t(bustle),
                   [&](float station) { return point_on(id, station).position; });
    }
    return pieces;
}

Vector<Piece> StreetMap::cut_walks(memory::Pool& pool) const {
    Vector<Piece> pieces{pool};
    for (std::uint32_t id = 0; id < roads.walks.size(); ++id) {
        if (roads.walks[id].crossing != kNone) continue;
        const WalkLine line = line_of(2 * id);
        add_pieces(pieces, id, line.metres, std::uint8_t(roads.walks[id].bustle),
                   [&](float along) { return line.at(along); });
    }
    return pieces;
}

float StreetMap::length_of(std::uint32_t lane) const {
    return station_of(roads.knots[roads.lanes[lane].first_knot + roads.lanes[lane].knot_count - 1]);
}

LanePoint StreetMap::point_on(std::uint32_t lane, float station) const {
    const std::span knots = roads.knots.subspan(roads.lanes[lane].first_knot, roads.lanes[lane].knot_count);
    const auto next = std::ranges::upper_bound(knots.begin() + 1, knots.end() - 1, station, {}, station_of);
    const LaneKnot &from = next[-1], &to = *next;
    const float span = station_of(to) - station_of(from), along = station - station_of(from);
    const float t = saturate(along / span), rest = 1 - t;
    const float3 chord = offset_between(from.position, to.position);
    const float2 first = forward_of(from) * span, last = forward_of(to) * span;
    const float2 forward =
        unit_or(level(chord) * (6 * t * rest) + first * (rest * (1 - 3 * t)) + last * (t * (3 * t - 2)), {1, 0});
    const float2 offset =
        level(chord) * (t * t * (3 - 2 * t)) + (first * rest - last * t) * (t * rest) + forward * (along - t * span);
    return {moved(from.position, raised(offset, chord.y * t)), forward,
            lerp(float(from.bank), float(to.bank), t) / LaneKnot::kUnit};
}

Nearest StreetMap::nearest_on_lane(const Piece& piece, WorldPosition position) const {
    constexpr int kRefinements = 3;
    const float first = piece.start, last = min(first + piece.metres, length_of(piece.id));
    float station = (first + last) / 2;
    LanePoint point = point_on(piece.id, station);
    for (int pass = 0; pass < kRefinements; ++pass) {
        station = clamp(station + dot(level_offset(point.position, position), point.forward), first, last);
        point = point_on(piece.id, station);
    }
    return {piece.id, point.position, point.forward};
}

WalkLine StreetMap::line_of(WalkLeg leg) const {
    const WorldPosition start = roads.walk_points[start_of(leg)];
    const float3 span = offset_between(start, roads.walk_points[start_of(leg ^ 1)]);
    const float metres = length(level(span));
    return {start, level(span) / metres, metres, span.y / metres};
}

std::span<const WalkLeg> StreetMap::legs_after(WalkLeg leg) const {
    const std::uint32_t point = start_of(leg ^ 1);
    return {leaving_.data() + first_leaving_[point], leaving_.data() + first_leaving_[point + 1]};
}

std::optional<Nearest> StreetMap::nearest_lane(WorldPosition position) const {
    return find_nearest(lane_grid, position, [&](const Piece& piece) { return nearest_on_lane(piece, position); });
}

std::optional<Nearest> StreetMap::nearest_walk(WorldPosition position) const {
    return find_nearest(walk_grid, position, [&](const Piece& piece) {
        const WalkLine line = line_of(2 * piece.id);
        const float along = clamp(dot(level_offset(line.start, position), line.forward), 0.0f, line.metres);
        return Nearest{piece.id, line.at(along), line.forward};
    });
}

std::string_view StreetMap::name_at(WorldPosition position, float2 forward) const {
    // So much is added for a street that runs across, which is more than half the width of most junctions.
    constexpr float kReach = 40, kAcross = 20;
    std::string_view best;
    float best_gap = kReach;
    lane_grid.for_each_near(position, kReach, [&](const Piece& piece) {
        if (piece.bustle == 0) return;
        const Nearest found = nearest_on_lane(piece, position);
        const float gap =
            length(offset_between(position, found.position)) + kAcross * abs(dot(right_of(found.forward), forward));
        if (gap >= best_gap) return;
        best = roads.name_of_lane(piece.id);
        best_gap = gap;
    });
    return best;
}

}  // namespace sprawl::ai::detail
