// Someone on foot: an upright capsule that slides along walls, climbs steps and pushes light things. Its origin is at
// its feet. Everything in bodies.h works on its proxy, and the same rules hold. Its rotation is only what is set.
#pragma once

#include <sprawl/physics/bodies.h>

namespace sprawl::physics {

struct CharacterDesc {
    Pose pose{};
    float radius = 0.3f;
    float height = 1.8f;
    float mass = 80;
    float step_height = 0.4f;
    float steepest_slope = radians(50.0f);
    float jump_speed = 4.5f;
    std::uint64_t tag = 0;
};

/// Fails with `full`, or with `bad_input`.
[[nodiscard]] Result<ProxyId> create_character(Simulation& simulation, const CharacterDesc& character);

/// The level velocity that it tries to keep until this is set again. It gets there in about a tenth of a second.
void set_walk(const Writer& writer, ProxyId character, float3 metres_a_second);
/// In the next step, if it is on the ground.
void jump(const Writer& writer, ProxyId character);
[[nodiscard]] bool is_on_ground(const Simulation& simulation, ProxyId character);

}  // namespace sprawl::physics
