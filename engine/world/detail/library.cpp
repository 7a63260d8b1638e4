#include <sprawl/world/detail/library.h>

#include <algorithm>

namespace sprawl::world::detail {

using format::PartKind;

Library::Library(World& world, Transfers& transfers, scene::Scene& scene)
    : transfers_{transfers},
      scene_{scene},
      mesh_uses_(world.manifest().meshes.size(), Use{}, memory::pools::streaming),
      textures_{world, transfers, scene} {
    meshes_.resize(mesh_uses_.size());
}

void Library::use_meshes(std::span<const std::uint32_t> meshes) {
    for (const std::uint32_t mesh : meshes) {
        if (mesh_uses_[mesh].users++ == 0) transfers_.want({PartKind::mesh, mesh}, Transfers::kOverdue);
    }
}

void Library::release_meshes(std::span<const std::uint32_t> meshes) {
    for (const std::uint32_t mesh : meshes) {
        if (--mesh_uses_[mesh].users > 0) continue;
        transfers_.cancel({PartKind::mesh, mesh});
        if (std::exchange(mesh_uses_[mesh].presence, Presence::awaited) == Presence::present)
            remove_geometry(meshes_[mesh]);
    }
}

bool Library::has_tried(std::span<const std::uint32_t> meshes) const {
    return std::ranges::none_of(meshes,
                                [this](std::uint32_t mesh) { return mesh_uses_[mesh].presence == Presence::awaited; });
}

void Library::receive_mesh(std::uint32_t index, Payload* payload) {
    mesh_uses_[index].presence = payload != nullptr ? Presence::present : Presence::missing;
    if (payload != nullptr) meshes_[index] = add_geometry(*payload);
}

Geometry Library::add_geometry(Payload& payload) {
    if (payload.upload.empty()) return {};
    const std::optional<scene::GeometryId> id = scene_.add_geometry(std::move(payload.upload));
    if (!id) {
        was_refused_ = true;
        return {};
    }
    for (const TextureUser& user : payload.textures) textures_.add_user(user.texture);
    return {id, std::move(payload.textures)};
}

void Library::remove_geometry(Geometry& geometry) {
    if (geometry.id) scene_.remove_geometry(*geometry.id);
    for (const TextureUser& user : geometry.textures) textures_.remove_user(user.texture);
    geometry = {};
}

}  // namespace sprawl::world::detail
