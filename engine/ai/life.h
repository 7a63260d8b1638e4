#pragma once

#include <sprawl/ai/light.h>
#include <sprawl/ai/route.h>
#include <sprawl/cast/actors.h>
#include <sprawl/cast/models.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/scene/camera.h>

namespace sprawl::ai {

/// The bodies of the traffic have tags from this one up, and it writes to them with the same ids.
constexpr std::uint64_t kFirstTrafficTag = 0xfffffffe00000000;
constexpr std::uint32_t kMostPedestrians = 100'000, kMostVehicles = 20'000;

struct LifeSettings {
    /// How many live round the focus at a density of 1. Fewer do where the streets near it cannot hold them.
    /// They are kept within kMostPedestrians and kMostVehicles.
    std::uint32_t pedestrians = 2000;
    std::uint32_t vehicles = 500;
    std::uint32_t physical_vehicles = 30;  ///< The nearest.
    std::uint64_t seed = 0;
};

/// The player, or a camera that stands in for one.
struct Focus {
    WorldPosition position;  ///< On the ground.
    float3 velocity{};
    float3 forward{0, 0, -1};
    /// Half the width and half the length of what cars stop for and people keep clear of. Zero for a flying camera.
    float2 half_size{};
    scene::Camera camera;  ///< Nothing comes or goes close by in its view.
    float aspect_ratio = 16.0f / 9.0f;
};

/// Somewhere to stand, or to put a car.
struct Place {
    WorldPosition position;
    float3 forward{0, 0, -1};
};

/// A car that has left the traffic. Its body is the caller's to drive, draw and destroy.
struct TakenCar {
    physics::ProxyId body;
    cast::Car look;
};

struct LifeCounts {
    std::uint32_t pedestrians = 0;
    std::uint32_t vehicles = 0;
    std::uint32_t physical_vehicles = 0;
};

/// A city's traffic and crowds.
///
///     Life& life = systems.add<Life>(world.roads(), settings, &models, &simulation);
///     cast.add_source(life);
///     life.set_focus(focus);  // In each step, before Stage::ai.
///
/// Threads: the setters, `nearest_` and `street_name_at` are safe from any job, and the setters take effect at the next
/// Stage::ai. The rest is for one job at a time, outside Stage::ai and Stage::physics.
class Life final : public frame::WorldSystem, public frame::ThreadSafe, public cast::Source {
public:
    /// With no `models` every car is a saloon, and with no `physics` none has a body. All three outlive this.
    Life(const format::Roads& roads, const LifeSettings& settings, const cast::Models* models,
         physics::Simulation* physics);
    ~Life() override;

    /// The streets are empty until there is one. One that is not finite is ignored.
    void set_focus(const Focus& focus);
    /// Multiplies the numbers of people and of cars: from 0 to 2. They come and go out of sight.
    void set_density(float pedestrians, float vehicles);
    /// Keeps the route's lane empty ahead of a focus that follows it at up to this speed, and holds back whoever would
    /// cross. Null ends that. The route must not change during Stage::ai.
    void clear_way(const Route* route, float metres_per_second);
    /// Empties the streets and fills them at once, in the next Stage::ai, even if that is out of turn. What appears
    /// depends only on the settings, the focus and the route. A focus that jumps over 100 m does this by itself.
    void cut();
    /// While set, every direction from the focus's camera counts as its view.
    void set_watched_all_round(bool is_watched);

    /// A gap in the traffic is made there by putting the focus on it before a cut.
    [[nodiscard]] std::optional<Place> nearest_lane(WorldPosition position) const;
    [[nodiscard]] std::optional<Place> nearest_pavement(WorldPosition position) const;
    /// UTF-8, which lasts as long as the roads. Empty if no street is within 40 m, or the nearest has no name.
    /// With `forward`, a street that runs that way is preferred, so that the name holds across a junction.
    [[nodiscard]] std::string_view street_name_at(WorldPosition position, float3 forward = {}) const;

    /// Whether `take_car` would give one.
    [[nodiscard]] bool has_car_near(WorldPosition position, float reach) const;
    /// The nearest physical car whose side is within `reach`. Its driver gets out and runs off.
    [[nodiscard]] std::optional<TakenCar> take_car(WorldPosition position, float reach);
    /// Gives a car to the traffic. It stays where it is, can be taken again, and goes once it is far out of sight.
    void leave_car(const TakenCar& car);

    /// What a traffic light shows to drivers, and to people on foot.
    [[nodiscard]] Light light(const format::Signal& signal) const;
    [[nodiscard]] bool shows_walk(const format::Signal& signal) const;

    [[nodiscard]] std::span<const cast::Person> people(const cast::Request& request) override;
    [[nodiscard]] std::span<const cast::Car> cars(const cast::Request& request) override;
    [[nodiscard]] LifeCounts counts() const;
    [[nodiscard]] std::uint64_t hash() const;

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    struct State;
    Unique<State> state_;
};

}  // namespace sprawl::ai
