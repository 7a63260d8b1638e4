// From a node as its author gave it to a node as it is stored. Errors give only the cause.
#pragma once

#include <sprawl/cook/detail/mesh_cook.h>
#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {

struct PlacedData {
    format::DataNode node;
    std::vector<std::byte> properties;  ///< Encoded.
};

[[nodiscard]] Result<std::vector<std::byte>> encode(const prefab::Properties& given);
[[nodiscard]] Result<WorldPosition> place(Metres3 position);
[[nodiscard]] Result<format::LightNode> place(const prefab::LightNode& light);
[[nodiscard]] Result<PlacedData> place(const prefab::DataNode& node, std::size_t type_count);
/// Leaves the mesh and the source to the caller. The transform is rounded as far as moves no vertex by more than about
/// `position_step`.
[[nodiscard]] Result<PlacedMesh> place(const prefab::MeshNode& node, const MeshFacts& mesh, float position_step);

/// Grows `bounds` to hold the node's triangles exactly. Fails if they leave the world.
[[nodiscard]] Result<> grow_bounds(Aabb& bounds, const format::Placement& node, const prefab::Mesh& mesh,
                                   const MeshFacts& facts);

}  // namespace sprawl::cook::detail
