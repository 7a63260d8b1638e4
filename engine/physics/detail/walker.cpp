#include <sprawl/physics/detail/layers.h>
#include <sprawl/physics/detail/step.h>
#include <sprawl/physics/detail/walker.h>

namespace sprawl::physics::detail {
namespace {

// In metres a second each second.
constexpr float kGroundAcceleration = 45;
constexpr float kAirAcceleration = 8;

}  // namespace

Walker::Walker(const CharacterDesc& desc, const Shape& capsule, JPH::PhysicsSystem& jolt)
    : step_height_{desc.step_height}, jump_speed_{desc.jump_speed} {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = ShapeAccess::of(capsule);
    settings.mMass = desc.mass;
    settings.mMaxStrength = desc.mass * 5;
    settings.mMaxSlopeAngle = desc.steepest_slope;
    settings.mSupportingVolume = JPH::Plane{JPH::Vec3::sAxisY(), -desc.radius};
    settings.mEnhancedInternalEdgeRemoval = true;
    controller_ = new JPH::CharacterVirtual{&settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &jolt};
}

bool Walker::is_possible(const CharacterDesc& desc) {
    return desc.radius >= 0.01f && desc.height > 2 * desc.radius && desc.mass > 0 && desc.step_height >= 0 &&
           desc.steepest_slope >= 0 && desc.jump_speed >= 0 &&
           is_usable(float3{desc.height, desc.mass, desc.jump_speed}) &&
           is_usable(desc.step_height + desc.steepest_slope);
}

bool Walker::is_on_ground() const {
    return has_footing_ && controller_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

void Walker::steer() {
    const float3 ground = from_jolt(controller_->GetGroundVelocity());
    const bool stands = is_on_ground() && velocity.y - ground.y < 0.1f;
    const float3 change = (wish + (stands ? ground : float3{}) - velocity) * float3{1, 0, 1};
    const float most = (stands ? kGroundAcceleration : kAirAcceleration) * kStepSeconds;
    velocity += change * (most / max(length(change), most));
    if (stands) velocity.y = ground.y + (jumps ? jump_speed_ : 0);
    // Pressed onto a slope that it can stand on, it would creep down.
    if (!stands || jumps) velocity.y -= kGravity * kStepSeconds;
}

void Walker::walk(JPH::Body& body, JPH::TempAllocator& scratch) {
    const JPH::IgnoreSingleBodyFilter others{body.GetID()};
    const LayerFilter solid{{}, kCollides};
    const JPH::RVec3 start = body.GetPosition();
    controller_->SetPosition(start);
    if (!std::exchange(has_footing_, true)) controller_->RefreshContacts({}, solid, others, {}, scratch);
    controller_->UpdateGroundVelocity();
    steer();
    jumps = false;

    controller_->SetLinearVelocity(to_jolt(displacement ? *displacement / kStepSeconds : velocity));
    controller_->ExtendedUpdate(
        kStepSeconds, {0, -kGravity, 0},
        {.mStickToFloorStepDown = {0, -step_height_, 0}, .mWalkStairsStepUp = {0, step_height_, 0}}, {}, solid, others,
        {}, scratch);
    const JPH::Vec3 moved = (controller_->GetPosition() - start) / kStepSeconds;
    if (velocity.y > 0) velocity.y = min(velocity.y, max(moved.GetY(), 0.0f) + 0.01f);  // A ceiling ends a jump.
    if (std::exchange(displacement, std::nullopt)) velocity = {};
    body.SetLinearVelocityClamped(moved);
}

}  // namespace sprawl::physics::detail
