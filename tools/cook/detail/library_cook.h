// The textures and meshes that are parts of their own.
#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/cook/detail/mesh_cook.h>
#include <sprawl/cook/detail/store.h>

namespace sprawl::cook::detail {

struct StoredMesh {
    MeshFacts facts;
    format::Part part;  ///< In the store.

    auto fields(this auto& self) { return std::tie(self.facts, self.part); }
};

[[nodiscard]] Result<StoredMesh> store_mesh(const MeshFacts& facts, format::ByteSpan loaded, Store& store);

struct StoredTexture {
    format::TextureHeader header{};
    std::vector<format::Part> parts;  ///< In the store, from the finest.

    auto fields(this auto& self) { return std::tie(self.header, self.parts); }
};

struct LibraryMesh {
    StoredMesh stored;
    std::uint32_t number = 0;  ///< The N of `mesh/N`, unless it has no triangles.
    Key key = 0;
};

// Each follows the library's own list.
[[nodiscard]] Result<std::vector<StoredTexture>> cook_textures(const prefab::Library& library, const prefab::Base& base,
                                                               Store& store, const ProgressCallback& progress);
[[nodiscard]] Result<std::vector<LibraryMesh>> cook_library_meshes(const prefab::Library& library,
                                                                   const prefab::Base& base, Store& store,
                                                                   const ProgressCallback& progress);

}  // namespace sprawl::cook::detail
