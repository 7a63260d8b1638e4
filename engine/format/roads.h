// Where cars drive and people walk. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/math/world_position.h>

#include <array>
#include <string_view>

namespace sprawl::format {

constexpr std::uint32_t kRoadOneWay = 1;
constexpr std::uint32_t kRoadClosed = 2;  ///< To through traffic: a driveway, or a street that a building stands on.

/// A straight piece of a centre line, between two points.
struct RoadLink {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float width = 0;  ///< Of the carriageway, in metres.
    std::uint32_t flags = 0;
    /// How far the fast lane lies to a driver's right of the centre line: going with the link, and against it.
    std::array<float, 2> lane_offsets{};
};

constexpr std::uint32_t kNoRoadIndex = ~0u;

/// A point on the middle of a lane. Between two, a lane is the cubic that has their headings.
struct LaneKnot {
    static constexpr float kUnit = 32767;
    static constexpr float kStationsPerMetre = 32;

    WorldPosition position;
    std::array<std::int16_t, 2> heading{};  ///< X and Z, of length kUnit.
    std::uint16_t station = 0;              ///< From the lane's start: 0 at first, and always rising.
    std::int16_t bank = 0;                  ///< The road's rise for each kUnit to the right.
};

constexpr std::uint8_t kLaneIsTurn = 1;  ///< It crosses a junction, from the end of one lane to the start of another.
constexpr std::uint8_t kLaneTurnsLeft = 2;  ///< These three are for turns.
constexpr std::uint8_t kLaneTurnsRight = 4;
constexpr std::uint8_t kLaneGivesWay = 8;
constexpr std::uint8_t kLaneDeadEnds = 16;      ///< Every way on from it comes to an end.
constexpr std::uint8_t kLaneHasOneBeside = 32;  ///< The next by number runs along its right side, the same way.

/// A line that cars follow. Lanes along streets and turns across junctions alternate.
struct Lane {
    std::uint32_t first_knot = 0;
    std::uint32_t first_next = 0;           ///< The lanes that follow it are numbered in a run. A turn has one.
    std::uint32_t junction = kNoRoadIndex;  ///< That it crosses, or that it leads to if anything follows it.
    std::uint16_t knot_count = 0;
    std::uint8_t next_count = 0;
    std::uint8_t flags = 0;
    std::uint8_t kmh = 0;     ///< The limit, or less where it bends.
    std::uint8_t bustle = 0;  ///< How busy it is, up to 255.
    std::uint8_t stage = 0;   ///< Of the junction's signals, 0 or 1, in which it has green.
    std::uint8_t reserved = 0;
    std::uint32_t crossings = 0;  ///< Those that a turn drives over: a bit for each one's `seat`.
    /// The turns that a turn meets: a bit for each one's place in the junction, modulo 64.
    std::uint64_t conflicts = 0;
};

/// A run of `Roads::name_letters`. It is empty for a street with no name.
struct StreetName {
    std::uint32_t first_letter = 0;
    std::uint32_t letter_count = 0;
};

constexpr std::uint32_t kJunctionHasSignals = 1;

/// Streets too short to hold a car count as part of one. A crossing between junctions has its own.
struct Junction {
    std::uint32_t first_turn = 0;  ///< Among the lanes.
    std::uint32_t turn_count = 0;
    std::uint32_t flags = 0;
};

/// A straight piece of pavement, or a way across a street, between two of `walk_points`.
struct Walk {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t crossing = kNoRoadIndex;
    std::uint8_t half_width_dm = 0;  ///< Of the part that is clear of walls and street furniture.
    std::uint8_t kerb_dm = 0;        ///< How far to its left the road begins; 0 if there is none.
    std::uint16_t bustle = 0;        ///< Up to 255.
};

constexpr std::uint32_t kMostCrossingsAtAJunction = 32;
constexpr float kKerbMetres = 0.125f;  ///< Of a pavement above the road.

/// A zebra crossing.
struct Crossing {
    std::uint64_t conflicts = 0;  ///< As a lane's.
    std::uint32_t junction = 0;
    std::uint32_t seat = 0;        ///< Its number at the junction.
    std::array<float, 2> kerbs{};  ///< How far they are from its walk's `from`, and from its `to`.
};

/// For a pole inside a junction, which cars of both stages pass.
constexpr std::uint8_t kEitherStage = 2;

/// A pole with traffic lights.
struct Signal {
    WorldPosition foot;
    std::array<float, 2> facing{};  ///< X and Z, towards those who obey it.
    std::uint32_t junction = 0;
    std::uint32_t stage = 0;
    std::uint32_t material = 0;  ///< For its lamps: it glows in its vertices' colour.
};

/// Points lie on the surface, and roads that meet share one. A world without roads has nothing here.
struct Roads {
    std::span<const WorldPosition> points;
    std::span<const RoadLink> links;
    std::span<const LaneKnot> knots;
    std::span<const Lane> lanes;
    std::span<const Junction> junctions;
    std::span<const WorldPosition> walk_points;
    std::span<const Walk> walks;
    std::span<const Crossing> crossings;
    std::span<const Signal> signals;
    std::span<const StreetName> lane_names{};  ///< Of the first lanes, which are those along streets.
    std::string_view name_letters{};           ///< UTF-8.
    memory::SharedBytes storage{};

    [[nodiscard]] std::string_view name_of_lane(std::uint32_t lane) const {
        if (lane >= lane_names.size()) return {};
        return name_letters.substr(lane_names[lane].first_letter, lane_names[lane].letter_count);
    }
};

[[nodiscard]] Result<Roads> decode_roads(ByteSpan raw, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_roads(const Roads& roads, memory::Pool& pool);

/// Fails with `bad_input`, naming the first record that is impossible.
[[nodiscard]] Result<> validate(const Roads& roads);

}  // namespace sprawl::format
