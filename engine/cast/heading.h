// A heading is a turn about +Y, in radians. What has one faces (sin, 0, cos).
#pragma once

#include <sprawl/math/quaternion.h>

namespace sprawl::cast {

[[nodiscard]] inline float heading_of(float2 x_and_z) { return std::atan2(x_and_z.x, x_and_z.y); }
[[nodiscard]] inline float heading_of(float3 direction) { return heading_of(float2{direction.x, direction.z}); }
/// Turns a model that faces +Z.
[[nodiscard]] inline Quat facing(float heading) { return Quat::from_axis_angle({0, 1, 0}, heading); }
/// The short way round: from -pi to pi.
[[nodiscard]] inline float turn_between(float from, float to) {
    return to - from - 2 * kPi * std::nearbyint((to - from) / (2 * kPi));
}

}  // namespace sprawl::cast
