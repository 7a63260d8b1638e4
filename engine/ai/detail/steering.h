// How any driver works the controls of a physical car.
#pragma once

#include <sprawl/ai/detail/plane.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::ai::detail {

inline float2 forward_of(Quat rotation) { return unit_or(level(rotate(rotation, {0, 0, 1})), {0, 1}); }

/// Pure pursuit: the curvature, to the right, of the arc that takes the rear axle to a point.
inline float curvature_to(const physics::VehicleModel& model, const physics::Pose& pose, WorldPosition target) {
    const float2 forward = forward_of(pose.rotation);
    const float2 way = level_offset(pose.position, target) - forward * model.rear_axle;
    return 2 * dot(way, right_of(forward)) / max(dot(way, way), 1.0f);
}

/// `acceleration` is what the wished speed is doing.
inline physics::Controls controls_to(const physics::VehicleModel& model, float speed, float wished, float acceleration,
                                     float curvature) {
    constexpr float kGravity = 9.81f, kEagerness = 4, kStandstill = 0.1f;
    const float steer = physics::steer_for(model, speed, curvature);
    if (wished < kStandstill && speed < 1) return {.brake = 1, .steer = steer};
    const float push = acceleration + kEagerness * (wished - speed);
    return {.throttle = saturate(push / model.acceleration),
            .brake = saturate(-push / (model.grip * kGravity)),
            .steer = steer};
}

}  // namespace sprawl::ai::detail
