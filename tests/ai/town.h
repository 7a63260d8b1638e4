// A living city with no world file, and a watch on it that knows only what is drawn and what the builder was given.
#pragma once

#include <sprawl/ai/car_physics.h>
#include <sprawl/ai/life.h>
#include <sprawl/city/detail/site/site.h>
#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <functional>
#include <map>
#include <string>

namespace sprawl::ai {

inline WorldPosition at(float x, float z) { return translated({}, {x, 0, z}); }
inline float2 flat(float3 vector) { return {vector.x, vector.z}; }
inline float2 flat(WorldPosition position) { return flat(offset_between({}, position)); }
inline float3 forward_of(Quat rotation) { return rotate(rotation, {0, 0, 1}); }

/// Of the saloon that every car is without models.
constexpr float2 kHalfCar{0.92f, 2.36f};

struct TownPlan {
    explicit TownPlan(city::Description description);

    city::Site site;
    prefab::RoadNetwork network;
    std::vector<WorldPosition> points;
    format::Roads roads;
};

struct Town {
    /// With physics it has a level floor at Y = 0.
    Town(const TownPlan& plan, const LifeSettings& settings, bool has_physics = false, unsigned workers = 1);

    /// Looks along `forward` from just above `position`.
    void focus_on(WorldPosition position, float3 forward, float speed = 0, float2 half_size = {});
    void step(int count = 1);
    [[nodiscard]] std::span<const cast::Person> people(float blend = 1) { return life.people(request(blend)); }
    [[nodiscard]] std::span<const cast::Car> cars(float blend = 1) { return life.cars(request(blend)); }
    /// From high above, where nobody is behind the eye.
    [[nodiscard]] cast::Request request(float blend) const {
        return {translated(focus.position, {0, 100, 0}), 4000, 4000, blend};
    }

    const TownPlan& plan;
    jobs::Scheduler scheduler;
    frame::Systems systems;
    physics::Simulation* simulation;
    Life& life;
    Focus focus;
};

/// Counts what goes wrong, and what goes on, each time that it looks.
class Watch {
public:
    explicit Watch(Town& town) : town_(town) {}

    /// `seconds` after it last did.
    void look(float seconds);
    [[nodiscard]] std::string report() const;

    std::map<std::string, int> faults;
    std::map<std::string, int> seen;
    std::function<void(const std::string&, float2)> on_fault;
    float longest_standstill = 0;

private:
    struct KnownCar {
        cast::Car car;
        float standing = 0;
    };

    void fault(const std::string& kind, WorldPosition position);
    [[nodiscard]] bool is_in_view(WorldPosition position, float sight) const;
    void check_fading(const std::string& who, WorldPosition position, float presence, float step);
    void check_place(const cast::Car& car);
    void check_motion(const cast::Car& car, KnownCar& known, float seconds);
    void check_place(const cast::Person& person);
    void check_collisions();

    Town& town_;
    std::map<std::uint32_t, KnownCar> cars_;
    std::map<std::uint32_t, cast::Person> people_;
    std::map<const format::Signal*, float> red_for_;
    float3 last_forward_{};
    float since_look_ = 0;
};

}  // namespace sprawl::ai
