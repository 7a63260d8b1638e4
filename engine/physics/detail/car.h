#pragma once

#include <sprawl/physics/detail/jolt.h>
#include <sprawl/physics/vehicle.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace sprawl::physics::detail {

/// What a car shows, besides its body.
struct CarLook {
    std::array<Wheel, 4> wheels{};
    bool is_braking = false;
};

/// The suspension, tyres and driver's aids of one vehicle.
/// Threads: different cars may be driven at once, while nothing else changes the bodies.
class Car {
public:
    Car(const VehicleModel& model, float speed);

    [[nodiscard]] static bool is_possible(const VehicleModel& model);
    /// Sets the shape, the mass and how it glances off things.
    void describe(JPH::BodyCreationSettings& body) const;
    /// Changes the body's velocities by one step's forces.
    void drive(const JPH::PhysicsSystem& jolt, JPH::Body& body);
    /// For a body that is asleep.
    void rest();

    [[nodiscard]] const CarLook& look() const { return look_; }

    Controls controls;
    // As readers see it, in the step before last and the last.
    CarLook shown_before;
    CarLook shown;

private:
    struct Chassis;
    struct Tyre;

    void turn_wheel(float speed);
    [[nodiscard]] std::optional<Tyre> spring(std::size_t index, const JPH::PhysicsSystem& jolt, Chassis& chassis);
    void drive_and_brake(std::span<const Tyre> tyres, float speed, Chassis& chassis);
    void corner(std::span<const Tyre> tyres, Chassis& chassis);
    void steady(float speed, Chassis& chassis) const;
    void right_itself(Chassis& chassis) const;

    VehicleModel model_;
    float3 centre_of_mass_;
    float steer_ = 0;          ///< Follows Controls::steer.
    float rolling_speed_ = 0;  ///< Of the tyres' rims.
    CarLook look_;
};

}  // namespace sprawl::physics::detail
