// Copies of one mesh that lie together become one node.
#pragma once

#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {

struct Instanced {
    std::vector<format::MeshNode> nodes;  ///< In order of mesh.
    std::vector<std::uint32_t> order;     ///< Of the placements, as indices into what was given.
};

/// `ranges` follow `meshes`, of which there are at most kMaxSectorNodes.
[[nodiscard]] Instanced make_instancing_nodes(std::span<const PlacedMesh> meshes,
                                              std::span<const format::NodeRange> ranges);

}  // namespace sprawl::cook::detail
