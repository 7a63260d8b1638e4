#pragma once

#include <sprawl/math/world_position.h>

#include <cstddef>

namespace sprawl::world {

constexpr std::size_t kMaxObservers = 16;

/// A point that the world streams round.
struct Observer {
    WorldPosition position{};
    float3 velocity{};  ///< In metres a second. What lies ahead comes in early.
};

}  // namespace sprawl::world
