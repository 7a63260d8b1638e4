#include <sprawl/physics/detail/core.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::physics {

Result<ProxyId> create_vehicle(Simulation& simulation, const VehicleDesc& vehicle) {
    if (!detail::Car::is_possible(vehicle.model)) {
        return fail(ErrorCode::bad_input, "a vehicle's size, axles, mass, speed or grip is impossible");
    }
    const BodyDesc desc{.pose = vehicle.pose,
                        .layer = Layer::vehicle,
                        .tag = vehicle.tag,
                        .linear_velocity = vehicle.linear_velocity,
                        .mass = vehicle.model.mass,
                        .damping = {0, 0.2f}};
    const float speed = dot(vehicle.linear_velocity, rotate(vehicle.pose.rotation, {0, 0, 1}));
    detail::NewBody body{.desc = desc,
                         .car = make_unique_in<detail::Car>(memory::pools::physics, vehicle.model, speed)};
    return simulation.core().proxies.create({&body, 1});
}

void set_controls(const Writer& writer, ProxyId vehicle, const Controls& controls) {
    if (!detail::is_usable(float3{controls.throttle, controls.brake, controls.steer})) return;
    const Controls possible{clamp(controls.throttle, -1.0f, 1.0f), saturate(controls.brake),
                            clamp(controls.steer, -1.0f, 1.0f), controls.handbrake};
    writer.simulation.core().proxies.write(writer, vehicle, {{detail::StateKind::controls, possible}});
}

std::optional<VehicleState> vehicle_state(const Simulation& simulation, ProxyId vehicle, float share) {
    const auto read = [&](const detail::Slot& slot, const detail::StateBlock* pending) -> std::optional<VehicleState> {
        if (!slot.car) return std::nullopt;
        VehicleState state{.pose = shown_pose(slot, pending, share),
                           .speed = dot(slot.state.linear_velocity, rotate(slot.state.pose.rotation, {0, 0, 1})),
                           .is_braking = slot.car->shown.is_braking,
                           .wheels = slot.car->shown.wheels};
        for (auto [wheel, before] : std::views::zip(state.wheels, slot.car->shown_before.wheels)) {
            wheel.centre = lerp(before.centre, wheel.centre, share);
            wheel.steer = lerp(before.steer, wheel.steer, share);
            wheel.spin = before.spin + std::remainder(wheel.spin - before.spin, 2 * kPi) * share;
        }
        return state;
    };
    return simulation.core().proxies.read(vehicle, read);
}

}  // namespace sprawl::physics
