#include <sprawl/cook/detail/library_cook.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/texture_cook.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook::detail {
namespace {

Result<StoredTexture> store_texture(std::vector<std::byte> bytes, Store& store) {
    StoredTexture stored;
    std::memcpy(&stored.header, bytes.data(), sizeof stored.header);
    for (std::uint32_t mip = 0; mip <= format::tail_mip(stored.header); ++mip) {
        const format::TextureHeader header = format::from_mip(stored.header, mip);
        // The header goes over the end of the mip before, which has been stored by now.
        const std::span<std::byte> part = std::span{bytes}.last(sizeof header + format::texel_bytes(header));
        std::memcpy(part.data(), &header, sizeof header);
        stored.parts.push_back(SPRAWL_TRY(store.put(part)));
    }
    return stored;
}

}  // namespace

Result<StoredMesh> store_mesh(const MeshFacts& facts, format::ByteSpan loaded, Store& store) {
    return StoredMesh{facts, SPRAWL_TRY(store.put(format::encode_geometry(loaded, pool()).span()))};
}

Result<std::vector<StoredTexture>> cook_textures(const prefab::Library& library, const prefab::Base& base, Store& store,
                                                 const ProgressCallback& progress) {
    return make_all(library.images.size(), "Compressing textures", progress, [&](std::size_t index) {
        const auto& [use, width, height, rgba] = library.images[index];
        const AlphaUse alpha = alpha_use(library, index);
        const Key key = index < base.images ? key_of("base texture", base.key, index)
                        : store.is_cache() ? key_of("texture", use, width, height, rgba, alpha.is_kept, alpha.threshold)
                                           : Key{};
        return store.once(key, [&]() -> Result<StoredTexture> {
            const prefab::Library& whole = index < base.images ? base.library() : library;
            return store_texture(SPRAWL_TRY(in(cook_texture(whole, index), "image ", index)), store);
        });
    });
}

Result<std::vector<LibraryMesh>> cook_library_meshes(const prefab::Library& library, const prefab::Base& base,
                                                     Store& store, const ProgressCallback& progress) {
    const auto make = [&](std::size_t index) -> Result<LibraryMesh> {
        const auto cook = [&]() -> Result<StoredMesh> {
            const prefab::Library& whole = index < base.meshes ? base.library() : library;
            const CookedMesh cooked =
                SPRAWL_TRY(in(cook_mesh(whole.meshes[index], library.materials), "model ", index));
            return store_mesh(cooked.facts, cooked.loaded, store);
        };
        const prefab::Mesh& mesh = library.meshes[index];
        const Key key = index < base.meshes ? key_of("base mesh", base.key, index)
                        : store.is_cache()  ? key_of("mesh", key_of_mesh(mesh),
                                                     key_of_materials(materials_in({&mesh, 1}), library.materials))
                                            : Key{};
        return LibraryMesh{.stored = SPRAWL_TRY(store.once(key, cook)), .key = key};
    };
    std::vector<LibraryMesh> meshes = SPRAWL_TRY(make_all(library.meshes.size(), "Simplifying meshes", progress, make));
    for (std::uint32_t number = 0; LibraryMesh& mesh : meshes) {
        if (mesh.stored.facts.triangles > 0) mesh.number = number++;
    }
    return meshes;
}

}  // namespace sprawl::cook::detail
