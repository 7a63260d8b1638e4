// Streets are all but level, so agents steer in X and Z. A float2 here holds those two.
#pragma once

#include <sprawl/cast/heading.h>
#include <sprawl/core/hash.h>
#include <sprawl/frame/step_clock.h>
#include <sprawl/math/functions.h>
#include <sprawl/math/world_position.h>

namespace sprawl::ai::detail {

using cast::heading_of;
using frame::kStepSeconds;

constexpr float kFar = 1e9f;

constexpr float2 level(float3 vector) { return {vector.x, vector.z}; }
constexpr float3 raised(float2 vector, float y = 0) { return {vector.x, y, vector.y}; }
constexpr float2 right_of(float2 forward) { return {-forward.y, forward.x}; }
constexpr float2 level_offset(WorldPosition from, WorldPosition to) { return level(offset_between(from, to)); }

inline float2 unit_or(float2 vector, float2 otherwise) {
    const float metres = length(vector);
    return metres > 1e-4f ? vector / metres : otherwise;
}

/// A quicker translated(), for offsets of under 16 km. It wraps at the edge of the world.
inline WorldPosition moved(WorldPosition position, float3 offset) {
    return {int3(uint3(position.fixed) + uint3(int3(offset * kFixedStepsPerMetre)))};
}

/// Each agent has its own, so that nothing depends on the order of their updates.
struct Dice {
    std::uint64_t state = 0;

    std::uint32_t bits() { return std::uint32_t((state = hash_mix(state)) >> 32); }
    /// From 0 to just under 1.
    float unit() { return float(bits() >> 8) / float(1 << 24); }
    float between(float low, float high) { return lerp(low, high, unit()); }
    bool chance(float share) { return unit() < share; }
};

/// Picks one of the things that it is offered, each by its weight.
struct Lottery {
    Dice& dice;
    std::uint32_t winner;
    float total = 0;

    void offer(std::uint32_t thing, float weight) {
        total += weight;
        if (dice.unit() * total < weight) winner = thing;
    }
};

inline std::uint64_t hash_of(std::uint64_t seed, WorldPosition position) {
    const uint3 bits{position.fixed};
    return hash_combine(seed ^ bits.y, std::uint64_t{bits.x} << 32 | bits.z);
}

}  // namespace sprawl::ai::detail
