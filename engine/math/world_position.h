#pragma once

#include <sprawl/math/vector.h>

namespace sprawl {

inline constexpr float kFixedStepsPerMetre = 131072.0f;
inline constexpr float kWorldLimitMetres = 16384.0f;

/// A point in the world, in 15.17 fixed point: ±16,384 m in steps of 7.6 µm.
struct WorldPosition {
    int3 fixed{};

    friend constexpr bool operator==(WorldPosition a, WorldPosition b) { return a.fixed == b.fixed; }
};

namespace math_detail {

// The distance always fits a uint, though not an int.
constexpr float steps_between(int from, int to) {
    return to >= from ? float(uint(to) - uint(from)) : -float(uint(from) - uint(to));
}

}  // namespace math_detail

/// `to - from` in metres, rounded once, for any two positions.
constexpr float3 offset_between(WorldPosition from, WorldPosition to) {
    return float3{math_detail::steps_between(from.fixed.x, to.fixed.x),
                  math_detail::steps_between(from.fixed.y, to.fixed.y),
                  math_detail::steps_between(from.fixed.z, to.fixed.z)} *
           (1.0f / kFixedStepsPerMetre);
}

}  // namespace sprawl

#ifndef SPRAWL_SHADERC
#include <sprawl/math/detail/metres.h>
#endif
