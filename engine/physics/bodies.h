// Rigid bodies, by proxy id.
//
//     const ProxyId crate = SPRAWL_TRY(create(simulation, {.shape = Shape::box(float3(0.5f)), .pose = {position}}));
//     add_impulse({simulation, my_id}, crate, {0, 200, 0});
//     const std::optional<Pose> shown = pose_of(simulation, crate, time.blend);
//
// Threads: any job may call any of these at any time. Writes, creation and destruction among them, take effect at the
// next flush, which starts each step. A write of a number that is not finite is dropped.
#pragma once

#include <sprawl/physics/proxy.h>
#include <sprawl/physics/shape.h>

#include <optional>

namespace sprawl::physics {

enum class Motion : std::uint8_t {
    fixed,
    kinematic,  ///< Goes where it is told, and pushes dynamic bodies aside.
    dynamic,
};

/// The share of its velocity that a body loses in a second.
struct Damping {
    float linear = 0.05f;
    float angular = 0.05f;
};

struct BodyDesc {
    Shape shape;
    Pose pose{};
    Motion motion = Motion::dynamic;
    Layer layer = Layer::other;
    /// Comes back in contacts and queries. Bodies join the simulation in order of tag and then of place.
    std::uint64_t tag = 0;
    float3 linear_velocity{};
    float3 angular_velocity{};
    float mass = 10;  ///< In kilograms.
    float friction = 0.6f;
    float restitution = 0;
    Damping damping{};
    /// For a body that is not dynamic. What hits it with a greater impulse, in N·s, passes through, and the contact
    /// says so: a post that snaps, or a pedestrian who must not stop a car dead.
    std::optional<float> yields_above{};
};

/// A proxy with one body for each part. It can be read and written at once. Fails with `full`, or with `bad_input`.
[[nodiscard]] Result<ProxyId> create(Simulation& simulation, std::span<const BodyDesc> parts);
[[nodiscard]] inline Result<ProxyId> create(Simulation& simulation, const BodyDesc& body) {
    return create(simulation, std::span{&body, 1});
}
/// Of any kind of proxy. Reads give nothing from now on.
void destroy(Simulation& simulation, ProxyId proxy);

struct BodyState {
    Pose pose{};
    float3 linear_velocity{};
    float3 angular_velocity{};
    float3 displacement{};  ///< How far it went in the last step, or is told to go in the next.
    float3 impulse{};       ///< Yet to be applied, as is the next.
    float3 angular_impulse{};
    Damping damping{};
    bool collides = true;
    bool is_queryable = true;
    bool is_asleep = false;
    bool is_held = false;  ///< Its ground has not been loaded. It keeps its velocity for when that is.
};

/// With everyone's pending writes, so it depends on timing while other jobs write to this proxy.
[[nodiscard]] std::optional<BodyState> state_of(const Simulation& simulation, Part part);
/// With this writer's pending writes alone, so it never does.
[[nodiscard]] std::optional<BodyState> state_of(const Writer& reader, Part part);
/// For display: `share` of the way from the step before last to the last. A body that was put somewhere is just there.
[[nodiscard]] std::optional<Pose> pose_of(const Simulation& simulation, Part part, float share = 1);

// These three put it there at once, through whatever is in the way.
void set_position(const Writer& writer, Part part, WorldPosition position);
void set_rotation(const Writer& writer, Part part, Quat rotation);
void set_pose(const Writer& writer, Part part, const Pose& pose);

void set_linear_velocity(const Writer& writer, Part part, float3 metres_a_second);
void set_angular_velocity(const Writer& writer, Part part, float3 radians_a_second);
/// Gives it the velocity that takes it so far in the next step. A kinematic body or a character then stops.
void set_displacement(const Writer& writer, Part part, float3 metres);
/// The same, to a pose.
void move_to(const Writer& writer, Part part, const Pose& pose);
void set_damping(const Writer& writer, Part part, Damping damping);

// Impulses add up, in order of writer.
void add_impulse(const Writer& writer, Part part, float3 impulse);
void add_impulse_at(const Writer& writer, Part part, float3 impulse, WorldPosition point);
void add_angular_impulse(const Writer& writer, Part part, float3 impulse);

/// A character that does not collide stays where it is put, as when it sits in a car.
void set_collides(const Writer& writer, Part part, bool collides);
void set_queryable(const Writer& writer, Part part, bool is_queryable);

}  // namespace sprawl::physics
