#pragma once

#include <sprawl/format/nodes.h>

namespace sprawl::collision {

enum class PropState : std::uint32_t { standing, loose, broken };

/// What has become of a prop that was hit. It is plain data with no padding, for saves.
struct PropChange {
    WorldPosition home;      ///< Where it stood, which with the next names it.
    std::uint32_t mesh = 0;  ///< The N of `mesh/N`.
    PropState state = PropState::standing;
    float damage = 0;        ///< It breaks at 1.
    WorldPosition position;  ///< Where it lies, if it is loose.
    Quat rotation;
};

}  // namespace sprawl::collision
