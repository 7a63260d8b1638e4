#pragma once

#include <sprawl/cast/heading.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/scene/camera.h>

namespace sprawl::game {

using cast::facing;
using cast::heading_of;
using cast::turn_between;

/// What a chase camera follows, as it is shown in this frame.
struct Quarry {
    WorldPosition position{};  ///< On the ground.
    float3 velocity{};
    float heading = 0;  ///< It faces (sin, 0, cos).
    float3 size{};
    bool is_car = false;
};

/// Looks over its quarry from behind, and comes closer rather than enter scenery. It swings round after a car by
/// itself. Threads: one job at a time, while no step runs.
class ChaseCamera {
public:
    /// The least room between the eye and scenery.
    static constexpr float kClearance = 0.25f;

    /// Once in each displayed frame. `turned` is the user's wish, in radians right and down.
    void follow(const physics::Simulation& physics, const Quarry& quarry, float2 turned, float seconds);
    /// The next frame starts afresh, from straight behind.
    void cut() { is_cut_ = true; }

    [[nodiscard]] const scene::Camera& camera() const { return camera_; }
    /// As Quarry::heading.
    [[nodiscard]] float heading() const { return heading_; }

private:
    void aim(const Quarry& quarry, float2 turned, float seconds);

    scene::Camera camera_;
    bool is_cut_ = true;
    float heading_ = 0;
    float dip_ = 0;           ///< Radians below level.
    float idle_seconds_ = 0;  ///< Since the user last turned it.
    WorldPosition last_position_{};
    float3 lag_{};  ///< From the quarry to where the camera takes it to be. It softens kerbs and getting in and out.
    bool was_car_ = false;
    float height_ = 0;
    float wished_arm_ = 0;
    float arm_ = 0;
};

}  // namespace sprawl::game
