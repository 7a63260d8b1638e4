// How a game names the things in a simulation.
#pragma once

#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstdint>

namespace sprawl::physics {

class Simulation;

/// Never used again: with the id of a proxy that has gone, a write does nothing and a read gives nothing. Ids depend on
/// which job created first, so order and hash by tags instead.
enum class ProxyId : std::uint64_t { none };

constexpr std::uint32_t kMaxParts = 16;

/// One of a proxy's bodies. An id alone stands for the first.
struct Part {
    constexpr Part(ProxyId of = ProxyId::none, std::uint32_t number = 0) : proxy{of}, index{number} {}
    friend constexpr bool operator==(Part, Part) = default;

    ProxyId proxy;
    std::uint32_t index;
};

/// Who writes. Of rival writes to one state the highest id wins, and of one id's writes the last. Jobs that may write
/// to the same proxy at the same time need different ids.
struct Writer {
    Simulation& simulation;
    std::uint64_t id = 0;
};

/// What a body is, for queries and contacts. Wheels roll on `scenery` alone.
enum class Layer : std::uint8_t { scenery, prop, vehicle, character, other };

struct Pose {
    WorldPosition position{};
    Quat rotation{};
};

/// `share` of the way from one pose to another that is near it.
[[nodiscard]] inline Pose blend(const Pose& from, const Pose& to, float share) {
    if (share >= 1) return to;
    const float4 a{from.rotation.x, from.rotation.y, from.rotation.z, from.rotation.w};
    const float4 b{to.rotation.x, to.rotation.y, to.rotation.z, to.rotation.w};
    const float4 mixed = normalize(lerp(a, dot(a, b) < 0 ? -b : b, share));
    return {translated(from.position, offset_between(from.position, to.position) * share),
            {mixed.x, mixed.y, mixed.z, mixed.w}};
}

/// A body that was touched or found.
struct Touched {
    Part part;
    std::uint64_t tag = 0;  ///< As it was created with.
    Layer layer = Layer::other;
};

}  // namespace sprawl::physics
