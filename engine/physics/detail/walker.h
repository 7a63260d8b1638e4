#pragma once

#include <sprawl/physics/character.h>
#include <sprawl/physics/detail/jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>

namespace sprawl::physics::detail {

/// Moves a character's kinematic body to wherever Jolt's controller can get. Threads: one walker at a time.
class Walker {
public:
    Walker(const CharacterDesc& desc, const Shape& capsule, JPH::PhysicsSystem& jolt);

    [[nodiscard]] static bool is_possible(const CharacterDesc& desc);
    /// Gives the body the velocity for this step.
    void walk(JPH::Body& body, JPH::TempAllocator& scratch);
    /// After its body was put somewhere else.
    void lose_footing() { has_footing_ = false; }
    [[nodiscard]] bool is_on_ground() const;

    float3 velocity{};
    float3 wish{};
    std::optional<float3> displacement;
    bool jumps = false;
    bool shown_on_ground = false;  ///< As readers see it.

private:
    void steer();

    float step_height_;
    float jump_speed_;
    bool has_footing_ = false;
    JPH::Ref<JPH::CharacterVirtual> controller_;
};

}  // namespace sprawl::physics::detail
