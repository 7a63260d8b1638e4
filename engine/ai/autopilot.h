#pragma once

#include <sprawl/ai/life.h>

namespace sprawl::ai {

/// Drives a physical car along a route: as fast as it is told on the straights, slower for corners and for what is in
/// the way. When stuck it backs off and tries again, and at last puts the car back on the route.
///
///     life.clear_way(&route);
///     autopilot.drive(physics, car, &life);  // In each step, before Stage::ai.
///
/// Threads: one job at a time, outside Stage::ai.
class Autopilot {
public:
    /// It advances the route, which outlives it, to keep up with the car.
    Autopilot(Route& route, float metres_per_second);

    /// Sets the car's controls for one step. With no `life`, it sees no traffic.
    void drive(physics::Physics& physics, physics::ProxyId car, const Life* life);
    /// Puts the car where the route is, at the speed that suits the place. For the start, and after `Route::jump`.
    void place(physics::Physics& physics, physics::ProxyId car);

    /// How often it has had to put a stuck car back.
    [[nodiscard]] std::uint32_t rescues() const;
};

}  // namespace sprawl::ai
