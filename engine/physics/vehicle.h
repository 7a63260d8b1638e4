// A car: one body on four sprung rays. Everything in bodies.h works on its proxy, and the same rules hold.
// It faces +Z, so its left is +X. Its origin is on the ground, midway between its ends.
#pragma once

#include <sprawl/physics/bodies.h>

#include <array>

namespace sprawl::physics {

/// The springs, the brakes and the balance follow from these.
struct VehicleModel {
    float3 size{1.8f, 1.45f, 4.5f};  ///< Width, height and length.
    float front_axle = 1.35f;        ///< Along Z.
    float rear_axle = -1.35f;
    float track = 1.55f;  ///< Between the middles of an axle's wheels.
    float wheel_radius = 0.33f;
    float mass = 1400;
    float top_speed = 58;    ///< In metres a second.
    float acceleration = 9;  ///< From rest, in metres a second each second.
    float grip = 1.6f;       ///< The hardest turn or stop, in g.
};

struct VehicleDesc {
    VehicleModel model{};
    Pose pose{};
    float3 linear_velocity{};
    std::uint64_t tag = 0;
};

/// Fails with `full`, or with `bad_input`.
[[nodiscard]] Result<ProxyId> create_vehicle(Simulation& simulation, const VehicleDesc& vehicle);

struct Controls {
    float throttle = 0;  ///< From -1 to 1. Against the way that it rolls, it brakes; and then drives the other way.
    float brake = 0;     ///< From 0 to 1. It never reverses.
    float steer =
        0;  ///< From -1, left, to 1, right. 1 is as hard as the tyres hold at this speed. Keys need no smoothing.
    bool handbrake = false;
};

/// They stay as they are set.
void set_controls(const Writer& writer, ProxyId vehicle, const Controls& controls);
/// The `steer` that follows a bend of `curvature`, which is 1 over its radius and positive to the right.
[[nodiscard]] float steer_for(const VehicleModel& model, float speed, float curvature);

struct Wheel {
    float3 centre{};  ///< In the vehicle's space.
    float steer = 0;  ///< Radians about +Y,
    float spin = 0;   ///< and about +X.
    float skid = 0;   ///< From 0, gripping, to 1.
    bool is_on_ground = false;

    [[nodiscard]] Quat rotation() const {
        return Quat::from_axis_angle({0, 1, 0}, steer) * Quat::from_axis_angle({1, 0, 0}, spin);
    }
};

struct VehicleState {
    Pose pose{};
    float speed = 0;  ///< Forwards.
    bool is_braking = false;
    std::array<Wheel, 4> wheels{};  ///< Front left, front right, rear left, rear right.
};

/// `share` is as for pose_of().
[[nodiscard]] std::optional<VehicleState> vehicle_state(const Simulation& simulation, ProxyId vehicle, float share = 1);

}  // namespace sprawl::physics
