// Where a node ends up in the world, and what it has inherited on the way.
#pragma once

#include <sprawl/import/authoring/linked_world.h>

namespace sprawl::import::authoring {

struct Frame {
    Transform to_world;  ///< Never stretches or mirrors. A model's own scale is not in it.
    double scale = 1;
    double floor = 0;  ///< The Y of the space that the node is placed in.
    Inherited inherited;
    std::string path;  ///< Such as "high_street/left/post".
};

[[nodiscard]] Frame enter(const LinkedWorld& world, const Frame& parent, const Node& node);

/// From a model's space to the world, for one of the node's copies. `frame` is the node's own.
[[nodiscard]] Transform place_copy(const LinkedWorld& world, const Frame& frame, const Node& node, std::uint64_t copy);

/// The node's path, with the index if the copy is listed.
[[nodiscard]] std::string name_copy(const Frame& frame, const Node& node, std::uint64_t copy);

}  // namespace sprawl::import::authoring
