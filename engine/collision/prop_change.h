#pragma once

#include <sprawl/format/nodes.h>

namespace sprawl::collision {

/// Past this many, the prop that was hit longest ago is put right.
constexpr std::size_t kMaxPropChanges = 2048;

enum class PropState : std::uint32_t { standing, loose, broken };

/// What has become of a prop that was hit. It is plain data with no padding, for saves.
struct PropChange {
    WorldPosition home;      ///< Where it stood, which with the next names it.
    std::uint32_t mesh = 0;  ///< The N of `mesh/N`. If no such prop stands there, any other that does is meant.
    PropState state = PropState::standing;
    float damage = 0;        ///< It breaks at 1.
    WorldPosition position;  ///< Where it lies, if it is loose.
    Quat rotation;
};

}  // namespace sprawl::collision
