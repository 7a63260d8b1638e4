#include <sprawl/ai/detail/clear_way.h>
#include <sprawl/ai/detail/surroundings.h>

namespace sprawl::ai::detail {
namespace {

constexpr std::uint32_t kMetresBetweenMarks = 2;
constexpr std::uint32_t kMetresKeptBehind = 8;

}  // namespace

ClearWay::ClearWay(const StreetMap& map, memory::Pool& pool)
    : map_{map}, lanes_(map.roads.lanes.size(), Mark{}, pool), junctions_(map.roads.junctions.size(), Mark{}, pool) {}

void ClearWay::follow(const Route* route, float metres_per_second) {
    constexpr float kSecondsAhead = 16, kLeastMetresAhead = 320;
    if (!route || route != route_ || route->starts() != starts_) {
        here_ = marked_to_ = max(here_, marked_to_) + 2 * kMetresKeptBehind;
        if (!(route_ = route)) return;
        starts_ = route->starts();
        at_start_ = here_ - route->metres();
    }
    speed_ = metres_per_second;
    here_ = at_start_ + route->metres();
    const float ahead = clamp(kSecondsAhead * speed_, kLeastMetresAhead, Route::kMostMetresAhead - 8);
    for (marked_to_ = max(marked_to_, here_); float(marked_to_ - here_) < ahead; marked_to_ += kMetresBetweenMarks) {
        mark_at(marked_to_);
    }
}

void ClearWay::mark_at(std::uint32_t reading) {
    constexpr float kClearance = 2.2f, kWanderInBends = 3, kBendMetres = 8;
    const auto ahead = float(reading - here_);
    const WorldPosition position = route_->position(ahead);
    const float2 before = level_offset(route_->position(ahead - kBendMetres), position);
    const float2 after = level_offset(position, route_->position(ahead + kBendMetres));
    const float wander = kWanderInBends * min(length(unit_or(after, {}) - unit_or(before, {})), 0.6f);
    const auto set = [&](Mark& mark) {
        mark = {mark.last < here_ ? reading : mark.first, reading + kMetresKeptBehind};
    };
    map_.lane_grid.for_each_near(position, kClearance + wander, [&](const Piece& piece) {
        const format::Lane& lane = map_.roads.lanes[piece.id];
        const bool is_turn = has(lane, format::kLaneIsTurn);
        const float3 gap = offset_between(position, map_.nearest_on_lane(piece, position).position);
        if (abs(gap.y) > kHeadroom || length(level(gap)) > kClearance + (is_turn ? wander : wander / 3)) return;
        set(lanes_[piece.id]);
        if (is_turn) set(junctions_[lane.junction]);
    });
}

}  // namespace sprawl::ai::detail
