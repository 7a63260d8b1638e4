// Jolt's types beside ours. Include this before any other of Jolt's headers.
#pragma once

#include <sprawl/physics/proxy.h>
#include <sprawl/physics/shape.h>

// clang-format off
#include <Jolt/Jolt.h>
#include <Jolt/Physics/PhysicsSystem.h>
// clang-format on

namespace sprawl::physics {

struct ShapeAccess {
    [[nodiscard]] static const JPH::Shape* of(const Shape& shape) {
        return static_cast<const JPH::Shape*>(shape.handle_);
    }
    [[nodiscard]] static Shape share(const JPH::Shape* made) {
        made->AddRef();
        Shape shape;
        shape.handle_ = made;
        return shape;
    }
};

namespace detail {

inline JPH::Vec3 to_jolt(float3 vector) { return {vector.x, vector.y, vector.z}; }
inline JPH::Quat to_jolt(Quat rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }
inline float3 from_jolt(JPH::Vec3Arg vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg turn) { return {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}; }

/// Finite, and small enough to square.
inline bool is_usable(float value) { return abs(value) < 1e12f; }
inline bool is_usable(float3 vector) { return is_usable(vector.x) && is_usable(vector.y) && is_usable(vector.z); }
inline bool is_usable(Quat turn) {
    const float size = length(float4{turn.x, turn.y, turn.z, turn.w});
    return is_usable(size) && size > 1e-6f;
}

/// Gives Jolt our pools and registers its shapes, the first time. Safe from any thread.
void start_jolt();

/// While this lives, the large blocks that Jolt asks for on its thread come from a heap that is set aside for steps:
/// Jolt takes and frees some in each, to rebuild its trees.
class StepMemory {
public:
    StepMemory();
    StepMemory(const StepMemory&) = delete;
    ~StepMemory();

private:
    bool was_in_step_;
};

}  // namespace detail
}  // namespace sprawl::physics
