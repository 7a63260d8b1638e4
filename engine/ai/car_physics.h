// Between a car that the cast draws and one that physics moves. Threads: any job.
#pragma once

#include <sprawl/cast/actors.h>
#include <sprawl/format/car_shape.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::ai {

[[nodiscard]] inline physics::VehicleModel vehicle_model(const format::CarShape& shape) {
    const float3 size = shape.body.high - shape.body.low;
    return {.size = {size.x, shape.body.high.y, size.z},
            .front_axle = shape.hubs[0].z,
            .rear_axle = shape.hubs[2].z,
            .track = shape.hubs[0].x - shape.hubs[1].x,
            .wheel_radius = shape.wheel_radius,
            .mass = shape.kilograms};
}

/// Puts a car's picture where its body and its wheels are.
inline void follow_body(cast::Car& car, const physics::VehicleState& state, const format::CarShape& shape) {
    car.position = state.pose.position;
    car.rotation = state.pose.rotation;
    car.steering = state.wheels[0].steer;
    for (std::size_t wheel = 0; wheel < state.wheels.size(); ++wheel) {
        car.wheel_rise[wheel] = state.wheels[wheel].centre.y - shape.hubs[wheel].y;
    }
}

}  // namespace sprawl::ai
