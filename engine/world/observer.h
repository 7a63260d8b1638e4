#pragma once

#include <sprawl/math/world_position.h>

namespace sprawl::world {

/// The point that the world streams round.
struct Observer {
    WorldPosition position{};
    float3 velocity{};         ///< In metres a second. What lies ahead comes in early.
    float distance_scale = 1;  ///< Multiplies every streaming distance.
};

}  // namespace sprawl::world
