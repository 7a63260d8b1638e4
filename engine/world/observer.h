#pragma once

#include <sprawl/math/bounds.h>
#include <sprawl/math/world_position.h>

#include <cstddef>

namespace sprawl::world {

constexpr std::size_t kMaxObservers = 16;

/// A point that the world streams round.
struct Observer {
    WorldPosition position{};
    float3 velocity{};  ///< In metres a second. What lies ahead comes in early.
};

/// 0 for a point inside.
[[nodiscard]] inline float distance_to(const Aabb& box, float3 point) {
    return length(max(max(box.low - point, point - box.high), 0.0f));
}

}  // namespace sprawl::world
