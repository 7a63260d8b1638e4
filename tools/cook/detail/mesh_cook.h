#pragma once

#include <sprawl/cook/detail/mesh_level.h>
#include <sprawl/format/manifest.h>
#include <sprawl/prefab/prefab.h>

#include <limits>

namespace sprawl::cook::detail {

/// What placing a node needs to know of its mesh.
struct MeshFacts {
    format::LibraryMeshInfo info{};
    std::uint32_t triangles = 0;  ///< At full detail. With none, the mesh and its nodes are left out.
    bool has_pattern = false;     ///< Without one, a node's seed changes nothing.
    bool has_authored_levels = false;
};

/// What the nodes of a mesh ask of it.
struct MeshUse {
    /// Simplifying never moves the border of a mesh that is flat or ground, so that no crack opens beside it.
    bool is_ground = false;
    float largest_error = std::numeric_limits<float>::max();  ///< A coarser level would never be drawn.
};

struct CookedMesh {
    MeshFacts facts;
    std::vector<std::byte> loaded;                    ///< In format/mesh.h's layout.
    std::vector<Level> levels;                        ///< Those too that `loaded` leaves out.
    std::vector<std::vector<PackedVertex>> vertices;  ///< Of `levels`.
};

/// That its indices and materials exist.
[[nodiscard]] Result<> check_surface(const prefab::Surface& surface, std::size_t material_count);

/// Fails with `bad_input`, whose message gives only the cause.
[[nodiscard]] Result<CookedMesh> cook_mesh(const prefab::Mesh& mesh, std::span<const format::Material> materials,
                                           MeshUse use = {});

[[nodiscard]] inline bool is_ground(format::SurfaceKind kind) {
    using enum format::SurfaceKind;
    return kind == ground || kind == road || kind == water;
}

}  // namespace sprawl::cook::detail
