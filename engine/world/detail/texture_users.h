#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/memory/containers.h>

namespace sprawl::world::detail {

/// How one mesh shows one texture.
struct TextureUser {
    std::uint32_t mesh = 0;  ///< Its byte offset among the meshes that were loaded with it.
    std::uint32_t texture = 0;
    float span = 0;  ///< The length in the mesh's units that one repeat of the texture covers, on average.
};

/// In order of mesh.
using TextureList = Vector<TextureUser>;

/// `meshes` are loaded meshes, end to end.
[[nodiscard]] TextureList find_texture_users(std::span<const std::byte> meshes, const format::Manifest& manifest);

}  // namespace sprawl::world::detail
