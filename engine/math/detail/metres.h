#pragma once

// The part of world_position.h that shaders cannot use. Include that header.

#include <sprawl/math/functions.h>
#include <sprawl/math/world_position.h>

#include <optional>

namespace sprawl {

/// Metres from the world's origin. It holds every WorldPosition exactly.
struct Metres3 {
    double x = 0, y = 0, z = 0;
};

constexpr Metres3 to_metres(WorldPosition position) {
    constexpr double kStep = 1.0 / kFixedStepsPerMetre;
    return {position.fixed.x * kStep, position.fixed.y * kStep, position.fixed.z * kStep};
}

/// The nearest position, or nothing if the point is outside the world or not a number.
inline std::optional<WorldPosition> to_world_position(Metres3 metres) {
    const double coordinates[] = {metres.x, metres.y, metres.z};
    WorldPosition position;
    for (int axis = 0; axis < 3; ++axis) {
        const double steps = round(coordinates[axis] * kFixedStepsPerMetre);
        if (!(steps >= -__INT_MAX__ - 1 && steps <= __INT_MAX__)) return std::nullopt;
        position.fixed[axis] = int(steps);
    }
    return position;
}

/// Stops at the edge of the world. A lane of `offset` that is not a number moves nothing.
inline WorldPosition translated(WorldPosition position, float3 offset) {
    for (int axis = 0; axis < 3; ++axis) {
        const double steps = position.fixed[axis] + round(double{offset[axis]} * kFixedStepsPerMetre);
        if (!is_nan(steps)) position.fixed[axis] = int(clamp(steps, -__INT_MAX__ - 1, __INT_MAX__));
    }
    return position;
}

}  // namespace sprawl
