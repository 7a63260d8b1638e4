#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/prefab/prefab.h>

namespace sprawl::cook::detail {

/// What placing a node needs to know of its mesh.
struct MeshFacts {
    format::LibraryMeshInfo info{};
    std::uint32_t triangles = 0;  ///< At full detail. With none, the mesh and its nodes are left out.
    bool has_pattern = false;     ///< Without one, a node's seed changes nothing.
};

struct CookedMesh {
    MeshFacts facts;
    std::vector<std::byte> loaded;  ///< In format/mesh.h's layout.
};

/// Simplifying never moves the border of a mesh that is flat or `is_ground`, so that no crack opens beside it.
/// Fails with `bad_input`, whose message gives only the cause.
[[nodiscard]] Result<CookedMesh> cook_mesh(const prefab::Mesh& mesh, std::span<const format::Material> materials,
                                           bool is_ground);

}  // namespace sprawl::cook::detail
