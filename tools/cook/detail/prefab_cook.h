// The first stage: a prefab's meshes are cooked, and its nodes sorted into cells and put in the scratch file.
#pragma once

#include <sprawl/cook/detail/census.h>
#include <sprawl/cook/detail/grid.h>
#include <sprawl/cook/detail/mesh_cook.h>
#include <sprawl/cook/detail/part_files.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::cook::detail {

/// A mesh that is stored as a part of its own.
struct PackedMesh {
    MeshFacts facts;
    format::PackedPart part;
};

[[nodiscard]] Result<PackedMesh> pack_mesh(const CookedMesh& mesh);

struct LibraryMesh {
    MeshFacts facts;
    std::uint32_t part = 0;  ///< The N of `mesh/N`, unless it has no triangles.
};

/// Added to a node's mesh where that counts in CookedPrefab::promoted, whose parts have no numbers yet.
constexpr std::uint32_t kPromotedMesh = 1u << 31;

struct CookedPrefab {
    /// A saved NodeSet, whose nodes all go to one sector.
    struct Fragment {
        Item item;
        format::Part saved;
    };
    std::vector<Fragment> fragments;
    std::vector<PackedMesh> promoted;  ///< Its meshes that are too large, or too much used, to be stored in sectors.
    std::vector<prefab::Skipped> skipped;
    Census census;
};

/// `cooked_library` follows `library.meshes`. Threads: any.
[[nodiscard]] Result<CookedPrefab> cook_prefab(const prefab::Prefab& prefab, const prefab::Library& library,
                                               std::span<const LibraryMesh> cooked_library, Scratch& scratch);

}  // namespace sprawl::cook::detail
