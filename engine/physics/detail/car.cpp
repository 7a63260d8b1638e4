#include <sprawl/physics/detail/car.h>
#include <sprawl/physics/detail/casts.h>
#include <sprawl/physics/detail/step.h>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

namespace sprawl::physics {
namespace {

using detail::kGravity;

// Suspension, in metres. A kerb is within the soft part of its travel.
constexpr float kSag = 0.11f;  ///< Under the car's weight, which makes it bounce at 1.5 Hz.
constexpr float kSoftTravel = kSag + 0.14f;
constexpr float kBumpStopStiffness = 4;
constexpr float kDampingRatio = 0.6f;
constexpr float kMostLoad = 6;  ///< Over the load at rest.
constexpr float kRayAboveHub = 0.4f;
constexpr float kDownforce = 0.0012f;  ///< Acceleration over speed squared.

// Tyres push this far below the centre of mass, and not at the road: the body leans, but cannot be tipped over.
constexpr float kRollLever = 0.17f;
constexpr float kPitchLever = 0.15f;

// The slip angles, in radians, at which tyres reach their grip. The rear is stiffer and grips more, so the car is
// stable.
constexpr float kFrontPeakSlip = 0.09f;
constexpr float kRearPeakSlip = 0.06f;
constexpr float kRearGrip = 1.15f;
constexpr float kHandbrakeGrip = 0.4f;
constexpr float kUndersteer = kFrontPeakSlip - kRearPeakSlip / kRearGrip;

constexpr float kFullLock = 0.62f;
constexpr float kSteerRate = 5;  ///< Of the whole lock, in a second. It centres twice as fast.
constexpr float kReverseSpeed = 12;
constexpr float kCrawl = 0.5f;        ///< Below this speed it counts as standing.
constexpr float kSlideAngle = 0.14f;  ///< Beyond which the nose is turned back to where the car is going.

bool is_front(std::size_t wheel) { return wheel < 2; }
float wheelbase(const VehicleModel& model) { return model.front_axle - model.rear_axle; }

float3 hub_of(const VehicleModel& model, std::size_t wheel) {
    return {model.track * (wheel % 2 == 0 ? 0.5f : -0.5f), model.wheel_radius,
            is_front(wheel) ? model.front_axle : model.rear_axle};
}

/// The angle of the front wheels in a steady bend.
float wheel_angle(const VehicleModel& model, float speed, float curvature) {
    return std::atan(wheelbase(model) * curvature) + kUndersteer * speed * speed * curvature / (model.grip * kGravity);
}

float lock_at(const VehicleModel& model, float speed) {
    return min(wheel_angle(model, speed, model.grip * kGravity / max(speed * speed, 1.0f)), kFullLock);
}

}  // namespace

float steer_for(const VehicleModel& model, float speed, float curvature) {
    return clamp(wheel_angle(model, speed, curvature) / lock_at(model, speed), -1.0f, 1.0f);
}

namespace detail {

/// The body while one step's impulses are applied to it.
struct Car::Chassis {
    void push(float3 impulse, float3 arm) {
        velocity += impulse / mass;
        spin += inverse_inertia * cross(arm, impulse);
    }
    [[nodiscard]] float3 velocity_at(float3 arm) const { return velocity + cross(spin, arm); }
    /// As a push at `arm` along `direction` feels it.
    [[nodiscard]] float mass_at(float3 arm, float3 direction) const {
        const float3 moment = cross(arm, direction);
        return 1 / (1 / mass + dot(moment, inverse_inertia * moment));
    }
    [[nodiscard]] float3 up() const { return axes.columns[1]; }
    [[nodiscard]] float3 forward() const { return axes.columns[2]; }

    float mass;
    float3x3 inverse_inertia;
    float3x3 axes;
    float3 centre;
    float3 velocity;
    float3 spin;
};

/// One that is on the ground.
struct Car::Tyre {
    std::size_t index;
    float3 arm;  ///< From the centre of mass, and level with it.
    float3 along;
    float3 across;
    float3 lift;  ///< This step's impulse from its spring.
};

Car::Car(const VehicleModel& model, float speed)
    : model_{model},
      centre_of_mass_{0, model.wheel_radius + 0.1f * model.size.y, (model.front_axle + model.rear_axle) / 2},
      rolling_speed_{speed} {
    for (std::size_t index = 0; Wheel& wheel : look_.wheels) wheel.centre = hub_of(model, index++);
    shown_before = shown = look_;
}

bool Car::is_possible(const VehicleModel& model) {
    const auto is_size = [](float value) { return value >= 0.05f && value <= 1e6f; };
    return std::ranges::all_of(
        std::array{model.size.x, model.size.y - model.wheel_radius, model.size.z, wheelbase(model), model.track,
                   model.wheel_radius, model.mass, model.top_speed, model.acceleration, model.grip},
        is_size);
}

void Car::describe(JPH::BodyCreationSettings& body) const {
    // It starts at the hubs, to clear kerbs. Round edges and little friction let it glance off walls.
    const float3 half{model_.size.x / 2, (model_.size.y - model_.wheel_radius) / 2, model_.size.z / 2};
    const float3 middle{0, model_.wheel_radius + half.y, 0};
    const JPH::Shape* const box = new JPH::RotatedTranslatedShape{
        to_jolt(middle), JPH::Quat::sIdentity(), new JPH::BoxShape{to_jolt(half), min(0.2f, min_lane(half))}};
    body.SetShape(new JPH::OffsetCenterOfMassShape{box, to_jolt(centre_of_mass_ - middle)});
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_jolt(model_.size), 1);
    body.mMassPropertiesOverride.ScaleToMass(model_.mass);
    body.mFriction = 0.1f;
    body.mRestitution = 0.1f;
    body.mMaxAngularVelocity = 6;
    body.mEnhancedInternalEdgeRemoval = true;
}

void Car::turn_wheel(float speed) {
    const bool is_centring = controls.steer * steer_ < steer_ * steer_;
    const float most = kSteerRate * kStepSeconds * (is_centring ? 2.0f : 1.0f);
    steer_ += clamp(controls.steer - steer_, -most, most);
    const float lock = lock_at(model_, speed);
    look_.wheels[0].steer = look_.wheels[1].steer = -steer_ * (controls.handbrake ? min(2 * lock, kFullLock) : lock);
}

void Car::rest() {
    turn_wheel(0);
    look_.is_braking = controls.brake > 0;
}

std::optional<Car::Tyre> Car::spring(std::size_t index, const JPH::PhysicsSystem& jolt, Chassis& chassis) {
    Wheel& wheel = look_.wheels[index];
    const float3 hub = hub_of(model_, index), up = chassis.up();
    const float3 top = chassis.axes * (hub + float3{0, kRayAboveHub, 0} - centre_of_mass_);
    const float reach = kRayAboveHub + model_.wheel_radius + kSag;
    const std::optional<RayHit> ground =
        first_scenery(jolt, chassis.centre + top, up * -reach, JPH::EBackFaceMode::IgnoreBackFaces);
    wheel.is_on_ground = ground && dot(ground->normal, up) > 0.3f;
    wheel.skid = 0;
    if (!wheel.is_on_ground) {
        wheel.centre.y = lerp(wheel.centre.y, hub.y - kSag, 0.3f);
        return std::nullopt;
    }

    // The damper goes by the body's motion and not by the change of length, so that a kerb is no blow.
    const float3 normal = ground->normal, arm = top - up * dot(top, up);
    const float squeeze = reach * (1 - ground->fraction), closing = -dot(chassis.velocity_at(arm), normal);
    const float stiffness = kGravity / kSag;
    const float lift = stiffness * (squeeze + kBumpStopStiffness * max(squeeze - kSoftTravel, 0.0f)) +
                       2 * kDampingRatio * sqrt(stiffness) * closing;
    wheel.centre.y = hub.y - kSag + clamp(squeeze + closing * kStepSeconds, 0.0f, kSoftTravel);

    const float3 heading = chassis.axes * float3{sin(wheel.steer), 0, cos(wheel.steer)};
    const float3 across = normalize(cross(normal, heading));
    return Tyre{index, arm, cross(across, normal), across,
                normal * (clamp(lift, 0.0f, kMostLoad * kGravity) * chassis.mass / 4 * kStepSeconds)};
}

void Car::drive_and_brake(std::span<const Tyre> tyres, float speed, Chassis& chassis) {
    const bool opposes = controls.throttle * speed < 0 && abs(speed) > kCrawl;
    const float pedal = max(controls.brake, opposes ? abs(controls.throttle) : 0.0f);
    const float throttle = opposes ? 0.0f : controls.throttle;
    look_.is_braking = pedal > 0;

    const float share_of_top = speed / (throttle > 0 ? model_.top_speed : min(kReverseSpeed, model_.top_speed));
    const float drive = throttle * model_.acceleration * max(1 - share_of_top * share_of_top, 0.0f);
    float drag = pedal * model_.grip * kGravity * 0.85f + (controls.handbrake ? 0.4f * kGravity : 0.0f);
    if (throttle == 0) drag += abs(speed) < kCrawl ? 0.6f * kGravity : 0.4f + 0.0006f * speed * speed;

    // Two wheels are enough for all of it.
    const float share = 1 / float(std::max<std::size_t>(tyres.size(), 2));
    const float3 velocity = chassis.velocity;
    for (const Tyre& tyre : tyres) {
        const float gain = drive * kStepSeconds, most = drag * kStepSeconds;
        const float change = gain - clamp(dot(velocity, tyre.along) + gain, -most, most);
        chassis.push(tyre.along * (change * chassis.mass * share), tyre.arm - chassis.up() * kPitchLever);
    }
    rolling_speed_ = tyres.empty() ? rolling_speed_ * 0.99f : speed;
}

void Car::corner(std::span<const Tyre> tyres, Chassis& chassis) {
    std::array<float, 4> most{}, given{};
    for (const Tyre& tyre : tyres) {
        const bool is_locked = controls.handbrake && !is_front(tyre.index);
        const float grip = model_.grip * (is_front(tyre.index) ? 1.0f : is_locked ? kHandbrakeGrip : kRearGrip);
        const float3 velocity = chassis.velocity_at(tyre.arm);
        const float rolling = abs(dot(velocity, tyre.along)), sliding = abs(dot(velocity, tyre.across));
        const float peak = rolling * (is_front(tyre.index) ? kFrontPeakSlip : kRearPeakSlip);
        const float slip = sliding / max(peak, 1e-3f);
        most[tyre.index] = grip * length(tyre.lift) * (rolling < kCrawl ? 1.0f : min(slip, 1.0f));
        look_.wheels[tyre.index].skid = is_locked ? saturate(rolling / 4) : saturate((sliding - peak) / 3);
    }
    // No tyre pushes more than stops its sliding, or it would shake at low speed.
    for (int round = 0; round < 3; ++round) {
        for (const Tyre& tyre : tyres) {
            const float3 arm = tyre.arm - chassis.up() * kRollLever;
            const float wanted = -dot(chassis.velocity_at(arm), tyre.across) * chassis.mass_at(arm, tyre.across);
            const float total = clamp(given[tyre.index] + wanted, -most[tyre.index], most[tyre.index]);
            chassis.push(tyre.across * (total - std::exchange(given[tyre.index], total)), arm);
        }
    }
}

void Car::steady(float speed, Chassis& chassis) const {
    if (controls.handbrake || speed < 3) return;
    const float angle = std::atan2(dot(chassis.velocity, chassis.axes.columns[0]), speed);
    const float excess = angle - clamp(angle, -kSlideAngle, kSlideAngle);
    const float weight = saturate(abs(excess) * 10);
    const float yaw_rate = dot(chassis.spin, chassis.up());
    chassis.spin += chassis.up() * ((3 * excess - yaw_rate) * weight * 6 * kStepSeconds);
}

void Car::right_itself(Chassis& chassis) const {
    constexpr float3 kUp{0, 1, 0};
    const float3 up = chassis.up(), tilting = chassis.spin - up * dot(chassis.spin, up);
    const bool is_asked = controls.throttle != 0 || controls.steer != 0;
    if (up.y < 0.7f && is_asked && length(chassis.velocity) < 4) {
        chassis.spin = chassis.forward() * (dot(cross(up, kUp), chassis.forward()) < 0 ? -3.0f : 3.0f);
    } else {
        chassis.spin += (cross(up, kUp) * 6.0f - tilting * 3.0f) * kStepSeconds;
    }
}

void Car::drive(const JPH::PhysicsSystem& jolt, JPH::Body& body) {
    const JPH::Mat44 inertia = body.GetInverseInertia();
    Chassis chassis{model_.mass,
                    {{from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()), from_jolt(inertia.GetAxisZ())}},
                    to_matrix(from_jolt(body.GetRotation())),
                    from_jolt(body.GetCenterOfMassPosition()),
                    from_jolt(body.GetLinearVelocity()),
                    from_jolt(body.GetAngularVelocity())};
    const float speed = dot(chassis.velocity, chassis.forward());
    turn_wheel(speed);

    StaticVector<Tyre, 4> tyres;
    for (std::size_t index = 0; index < look_.wheels.size(); ++index) {
        if (const std::optional<Tyre> tyre = spring(index, jolt, chassis)) tyres.push_back(*tyre);
    }
    // Jolt adds gravity later, but tyres must hold against it now.
    const float3 fall{0, -kGravity * kStepSeconds, 0};
    chassis.velocity += fall;
    for (const Tyre& tyre : tyres) chassis.push(tyre.lift, tyre.arm);
    drive_and_brake(tyres, speed, chassis);
    corner(tyres, chassis);
    if (tyres.size() >= 3) {
        chassis.velocity -= chassis.up() * (min(kDownforce * speed * speed, 0.4f * kGravity) * kStepSeconds);
        steady(speed, chassis);
    } else {
        right_itself(chassis);
    }
    body.SetLinearVelocityClamped(to_jolt(chassis.velocity - fall));
    body.SetAngularVelocityClamped(to_jolt(chassis.spin));

    for (std::size_t index = 0; Wheel& wheel : look_.wheels) {
        if (!is_front(index++) && controls.handbrake) continue;
        wheel.spin = std::remainder(wheel.spin + rolling_speed_ / model_.wheel_radius * kStepSeconds, 2 * kPi);
    }
}

}  // namespace detail
}  // namespace sprawl::physics
