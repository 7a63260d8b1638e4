#pragma once

#include <sprawl/ai/route.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::ai {

/// Drives a physical car along a route: as fast as it is told on the straights, slower for corners and for cars in the
/// way. When stuck it backs off and tries again, and at last puts the car back on the route.
///
///     life.clear_way(&route, speed);
///     autopilot.drive({simulation, my_id}, car, model);  // In each step, before Stage::ai.
///
/// Threads: one job at a time, outside Stage::ai and Stage::physics.
class Autopilot {
public:
    /// It advances the route, which outlives it, to keep up with the car.
    Autopilot(Route& route, float metres_per_second) : route_{route}, top_speed_{metres_per_second} {}

    /// Sets the car's controls for one step, and gives them.
    physics::Controls drive(const physics::Writer& writer, physics::ProxyId car, const physics::VehicleModel& model);
    /// Puts the car where the route is, at the speed that suits the place. For the start, and after `Route::jump`.
    void place(const physics::Writer& writer, physics::ProxyId car);

    /// How often it has had to put a stuck car back.
    [[nodiscard]] std::uint32_t rescues() const { return rescues_; }

private:
    void keep_up_with(WorldPosition position);
    [[nodiscard]] float speed_for_corners(float speed) const;
    [[nodiscard]] float speed_for_traffic(const physics::Writer& reader, physics::ProxyId car, float speed) const;
    void rescue(const physics::Writer& writer, physics::ProxyId car);

    Route& route_;
    float top_speed_;
    std::uint32_t rescues_ = 0;
    // These count steps.
    std::uint32_t stalled_ = 0;
    std::uint32_t backing_ = 0;
    std::uint32_t without_progress_ = 0;
    std::uint32_t last_progress_ = 0;  ///< In the route's metres.
};

}  // namespace sprawl::ai
