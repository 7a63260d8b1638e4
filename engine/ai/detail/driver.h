#pragma once

#include <sprawl/ai/detail/vehicle.h>

namespace sprawl::ai::detail {

constexpr float kComfortableBraking = 2.6f;

/// The most from which one can stop behind something, braking gently after `reaction` seconds, if it does the same.
[[nodiscard]] inline float safe_speed(float gap, float its_speed, float reaction, float braking = kComfortableBraking) {
    const float lost = braking * reaction;
    return sqrt(lost * lost + its_speed * its_speed + 2 * braking * max(gap, 0.0f)) - lost;
}

/// For a car on a lane: by chance, and mostly where it is busy and there is room. kNone at a dead end.
[[nodiscard]] std::uint32_t choose_turn(Vehicle& car, const Fleet& fleet, const ClearWay& way);

/// Ticks a car's behaviour tree, which sets its next speed, its lamps and its wishes.
/// Threads: any jobs at once, for different cars.
void think(Vehicle& car, Tick tick, float period, const Fleet& fleet, const Streets& streets);

}  // namespace sprawl::ai::detail
