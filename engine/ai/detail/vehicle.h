// One car. It keeps a steady speed along its lane from one update to the next, so its place in between is exact.
#pragma once

#include <sprawl/ai/detail/presence.h>
#include <sprawl/ai/detail/streets.h>
#include <sprawl/ai/schedule.h>
#include <sprawl/cast/actors.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::ai::detail {

/// Up to this level of logic detail, cars look out for obstacles and may have bodies.
constexpr std::uint8_t kMindsObstacles = 1;
constexpr float kGapInAQueue = 1.6f;

/// A move to the lane beside. The car is on the new lane from the start, and is in the way on the old until it ends.
struct LaneChange {
    /// How much of it is done once the front has left the old lane free.
    static constexpr float kShareToClear = 0.7f;

    [[nodiscard]] static float metres_at(float speed) { return clamp(2.6f * speed, 11.0f, 40.0f); }
    [[nodiscard]] bool is_under_way() const { return from != kNone; }
    [[nodiscard]] float share_at(float station) const { return saturate((station - start) / metres); }

    std::uint32_t from = kNone;
    float start = 0;  ///< A station on the new lane.
    float metres = 0;
    float3 offset{};  ///< Of the old lane from the new.
    float lead = 0;   ///< Of the old lane's stations over the new one's.
};

struct Vehicle {
    // Other drivers read these, so they change only while nobody is thinking.
    std::uint32_t lane = kNone;   ///< Or the turn that its front is on. A car that has left the lanes has none.
    std::uint32_t ahead = kNone;  ///< On the same lane.
    std::uint32_t behind = kNone;
    float station = 0;  ///< Of its front, at its last update.
    float speed = 0;
    float length = 0;
    bool has_claim = false;  ///< To `turn`.
    LaneChange change;

    std::uint32_t wanted_lane = kNone;  ///< Beside its own.
    bool wants_turn = false;
    std::uint8_t lamps = 0;
    std::uint32_t turn = kNone;         ///< That it is on, or will take.
    std::uint32_t last_lane = kNone;    ///< That its tail may be on.
    std::uint32_t turn_behind = kNone;  ///< Still claimed, until its tail is out.
    float lane_length = 0;
    float next_speed = 0;
    float acceleration = 0;
    float eagerness = 1;  ///< Its share of the speed limit.
    float waited = 0;     ///< Seconds at a standstill,
    float refused = 0;    ///< and of those, at a green light or at none.
    float rolled = 0;
    WorldPosition position;  ///< Of its front, at its last update.
    std::uint32_t cell = 0;
    std::uint32_t id = 0;
    std::uint32_t model = 0;
    std::uint32_t paint = 0;
    std::optional<std::uint32_t> driver;
    Presence presence;
    Dice dice;
    TreeState tree;

    physics::ProxyId body = physics::ProxyId::none;
    float lag = 0;  ///< Of the body behind its place on the lane.
    std::uint32_t shaken_until = 0;
    std::uint32_t bodiless_until = 0;
    physics::Pose rest;  ///< Of a car that has left the lanes.
    /// How far its body was from its place on the lane at the step in which it lost it.
    float3 stray{};
    Quat stray_turn;
    std::uint32_t strayed_at = 0;
};

struct LaneState {
    std::uint32_t last = kNone;  ///< The car nearest its start.
    float booked = 0;            ///< Metres, for the cars on it and for those with a claim to enter it.
};

/// The cars, and who follows whom.
struct Fleet {
    Fleet(const StreetMap& streets, std::span<const LogicLevel> levels, std::uint32_t capacity, memory::Pool& pool)
        : map{streets},
          schedule{levels, capacity, pool},
          cars(capacity, Vehicle{}, pool),
          lanes(streets.roads.lanes.size(), LaneState{}, pool) {}

    [[nodiscard]] float station_now(std::uint32_t agent) const {
        return cars[agent].station + cars[agent].speed * schedule.seconds_since_update(agent);
    }
    [[nodiscard]] bool has_room(std::uint32_t lane, float length) const {
        return lanes[lane].last == kNone && lanes[lane].booked < 1 ? true
                                                                   : lanes[lane].booked + length <= map.length_of(lane);
    }

    /// The first car on a lane whose front is past a station, or kNone.
    [[nodiscard]] std::uint32_t first_past(std::uint32_t lane, float station) const;
    /// The car that is moving off a lane to the one beside, or kNone. One does at a time.
    [[nodiscard]] std::uint32_t leaver_of(std::uint32_t lane) const {
        const auto found = std::ranges::find(leavers, lane, &Leaver::lane);
        return found == leavers.end() ? kNone : found->agent;
    }

    /// On a car's way, measured along its lane: before the start it is on the last, and past the end on those to come.
    [[nodiscard]] LanePoint point_for(const Vehicle& car, float station) const;
    /// Of its middle, with its front at `station`. Both axles are on the line.
    [[nodiscard]] physics::Pose pose_at(const Vehicle& car, float station) const;

    void link(std::uint32_t agent);
    void unlink(std::uint32_t agent);

    const StreetMap& map;
    Schedule schedule;
    Vector<Vehicle> cars;
    Vector<LaneState> lanes;
    struct Leaver {
        std::uint32_t lane;
        std::uint32_t agent;
    };
    StaticVector<Leaver, 32> leavers;
};

}  // namespace sprawl::ai::detail
