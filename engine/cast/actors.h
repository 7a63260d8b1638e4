// What a simulation tells the cast about its people, cars and doors. Every model faces +Z, and its left is +X.
#pragma once

#include <sprawl/cast/heading.h>
#include <sprawl/format/moves.h>
#include <sprawl/math/world_position.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace sprawl::cast {

/// format/moves.h says how long each takes, and how a dodge must move for the feet to hold the ground.
enum class Activity : std::uint8_t {
    upright,  ///< Stands, walks or runs, by its speed.
    dodge_left,
    dodge_right,
    fall,  ///< Backwards, and then lies there. The position stays at the feet.
    get_up,
};

struct Person {
    std::uint32_t id = 0;      ///< Stable, and unique among its source's people.
    WorldPosition position{};  ///< Of the ground between its feet.
    float heading = 0;
    float speed = 0;  ///< Forwards, in metres a second. The steps follow from it.
    Activity activity = Activity::upright;
    float activity_seconds = 0;  ///< Since the activity began. It does not matter while upright.
    std::uint32_t look = 0;      ///< Any number. It chooses the body, the height and the colours; 0 suits a player.
    float presence = 1;          ///< From 0 to 1, for fading in and out. It is meant for those who are far off.
};

/// The bits of Car::lamps.
inline constexpr std::uint8_t kDrivingLamps = 1;  ///< Head and tail. They shine only while the street lamps do.
inline constexpr std::uint8_t kBrakeLamps = 2;
inline constexpr std::uint8_t kLeftIndicator = 4;  ///< The cast makes these blink.
inline constexpr std::uint8_t kRightIndicator = 8;

struct Car {
    std::uint32_t id = 0;      ///< Stable, and unique among its source's cars.
    WorldPosition position{};  ///< Of the ground under its middle, with the springs at rest.
    Quat rotation{};
    std::uint32_t model = 0;  ///< Indexes Models::cars(), and wraps round.
    std::uint32_t paint = 0;  ///< Any number. It chooses among the model's colours.
    float steering = 0;       ///< Of the front wheels, in radians to the left.
    float rolled = 0;         ///< Metres driven forwards, which turn the wheels. It may wrap at any time but rarely.
    std::array<float, 4> wheel_rise{};  ///< Of each hub above its place in CarShape::hubs, in metres.
    std::uint8_t lamps = kDrivingLamps;
    std::optional<std::uint32_t> driver{};  ///< As Person::look.
    float presence = 1;                     ///< As a person's.
};

/// A leaf that swings by itself whenever `is_open` changes.
struct Door {
    std::uint32_t id = 0;
    WorldPosition hinge{};  ///< At the floor.
    float heading = 0;  ///< Shut, the leaf faces this way and reaches from the hinge to its left. It opens backwards.
    float2 size{1.0f, 2.1f};
    bool is_open = false;
};

/// People and cars are dealt into shares by id, and the cast looks after the shares side by side.
inline constexpr std::uint32_t kShares = 8;
constexpr std::uint32_t share_of(std::uint32_t id) {
    return std::uint32_t(std::uint64_t{id * 0x9e3779b9u} * kShares >> 32);
}

/// What the cast is about to show. It ignores whatever is out of reach or of another share, so a source need not list
/// that.
struct Request {
    [[nodiscard]] bool wants(std::uint32_t id) const { return !share || share_of(id) == *share; }

    /// From the nearest eye.
    [[nodiscard]] float metres_to(WorldPosition position) const {
        float metres = length(offset_between(eye, position));
        for (const WorldPosition other : sensor_eyes) metres = min(metres, length(offset_between(other, position)));
        return metres;
    }

    WorldPosition eye{};
    float people_reach = 0;  ///< In metres.
    float car_reach = 0;
    float blend = 1;  ///< frame::Time::blend. Give everything as it is at that share of the last step.
    std::optional<std::uint32_t> share{};          ///< With none, everyone is wanted.
    std::span<const WorldPosition> sensor_eyes{};  ///< The reaches count from these too, which may look any way.
};

/// Threads: in the stage `animation` of each displayed frame, people() and cars() are called once for each share and
/// doors() once, and all may be called at the same time. What they return must stay as it is until that stage ends.
class Source {
public:
    virtual ~Source() = default;

    [[nodiscard]] virtual std::span<const Person> people(const Request&) { return {}; }
    [[nodiscard]] virtual std::span<const Car> cars(const Request&) { return {}; }
    [[nodiscard]] virtual std::span<const Door> doors(const Request&) { return {}; }
};

}  // namespace sprawl::cast
