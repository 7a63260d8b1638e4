#pragma once

#include <sprawl/ai/detail/piece_grid.h>
#include <sprawl/format/roads.h>

#include <optional>

namespace sprawl::ai::detail {

constexpr std::uint32_t kNone = format::kNoRoadIndex;

[[nodiscard]] inline bool has(const format::Lane& lane, std::uint8_t flags) { return (lane.flags & flags) != 0; }

struct LanePoint {
    WorldPosition position;
    float2 forward;
    float bank = 0;
};

/// A walk gone along one way: twice its index, plus one from its `to` to its `from`.
using WalkLeg = std::uint32_t;

struct WalkLine {
    WorldPosition start;
    float2 forward;
    float metres = 0;
    float slope = 0;

    [[nodiscard]] WorldPosition at(float along, float right = 0) const {
        return moved(start, raised(forward * along + right_of(forward) * right, slope * along));
    }
};

/// The nearest point of a lane or a walk.
struct Nearest {
    std::uint32_t id = 0;
    WorldPosition position;
    float2 forward;
};

/// The roads, with what is needed to find things on them. Threads: read-only once made.
class StreetMap {
public:
    StreetMap(const format::Roads& all, memory::Pool& pool);

    [[nodiscard]] float length_of(std::uint32_t lane) const;
    /// It carries straight on beyond the ends.
    [[nodiscard]] LanePoint point_on(std::uint32_t lane, float station) const;
    [[nodiscard]] Nearest nearest_on_lane(const Piece& piece, WorldPosition position) const;

    [[nodiscard]] WalkLine line_of(WalkLeg leg) const;
    /// Those that start where it ends, its own reverse included.
    [[nodiscard]] std::span<const WalkLeg> legs_after(WalkLeg leg) const;

    /// Not a turn, nor a crossing.
    [[nodiscard]] std::optional<Nearest> nearest_lane(WorldPosition position) const;
    [[nodiscard]] std::optional<Nearest> nearest_walk(WorldPosition position) const;
    [[nodiscard]] std::string_view name_at(WorldPosition position, float2 forward) const;

    const format::Roads roads;
    const PieceGrid lane_grid;
    const PieceGrid walk_grid;

private:
    [[nodiscard]] Vector<Piece> cut_lanes(memory::Pool& pool) const;
    [[nodiscard]] Vector<Piece> cut_walks(memory::Pool& pool) const;
    [[nodiscard]] std::uint32_t start_of(WalkLeg leg) const {
        return leg % 2 == 0 ? roads.walks[leg / 2].from : roads.walks[leg / 2].to;
    }

    Vector<std::uint32_t> first_leaving_;  ///< By walk point, into `leaving_`.
    Vector<WalkLeg> leaving_;
};

}  // namespace sprawl::ai::detail
