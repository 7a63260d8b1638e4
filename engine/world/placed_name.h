#pragma once

#include <sprawl/math/world_position.h>

#include <cstdint>
#include <tuple>

namespace sprawl::world {

/// Names the copy of a library mesh, or the light, that stands exactly here. Unlike an id, it is known before the
/// node's sector is cooked or loaded.
struct PlacedName {
    static constexpr std::uint32_t kLight = 0xffffffff;

    std::uint32_t mesh = kLight;  ///< The N of `mesh/N`.
    WorldPosition position;

    friend constexpr bool operator==(const PlacedName&, const PlacedName&) = default;
    friend constexpr auto operator<=>(const PlacedName& a, const PlacedName& b) {
        const int3 p = a.position.fixed, q = b.position.fixed;
        return std::tuple{a.mesh, p.x, p.y, p.z} <=> std::tuple{b.mesh, q.x, q.y, q.z};
    }
};

}  // namespace sprawl::world
