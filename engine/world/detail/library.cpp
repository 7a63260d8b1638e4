#include <sprawl/world/detail/library.h>

#include <algorithm>

namespace sprawl::world::detail {

using format::PartKind;

Library::Library(const format::Manifest& manifest, Transfers& transfers, scene::Scene& scene)
    : manifest_{manifest},
      transfers_{transfers},
      scene_{scene},
      mesh_uses_(manifest.meshes.size(), Use{}, memory::pools::streaming),
      texture_uses_(manifest.textures.size(), Use{}, memory::pools::streaming) {
    meshes_.resize(manifest.meshes.size());
}

void Library::add_user(Use& use, format::PartName name) {
    if (use.users++ == 0) transfers_.want(name, Transfers::kOverdue);
}

bool Library::remove_user(Use& use, format::PartName name) {
    if (--use.users > 0) return false;
    transfers_.cancel(name);
    return std::exchange(use.presence, Presence::awaited) == Presence::present;
}

void Library::use_meshes(std::span<const std::uint32_t> meshes) {
    for (const std::uint32_t mesh : meshes) add_user(mesh_uses_[mesh], {PartKind::mesh, mesh});
}

void Library::release_meshes(std::span<const std::uint32_t> meshes) {
    for (const std::uint32_t mesh : meshes) {
        if (remove_user(mesh_uses_[mesh], {PartKind::mesh, mesh})) remove_geometry(meshes_[mesh]);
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

void Library::receive_texture(std::uint32_t part, Payload* payload) {
    const std::uint32_t index = format::texture_of_part(manifest_, part);
    texture_uses_[index].presence = payload != nullptr ? Presence::present : Presence::missing;
    if (payload != nullptr) scene_.set_texture(index, std::move(payload->upload));
}

Geometry Library::add_geometry(Payload& payload) {
    if (payload.upload.empty()) return {};
    const std::optional<scene::GeometryId> id = scene_.add_geometry(std::move(payload.upload));
    if (!id) {
        was_refused_ = true;
        return {};
    }
    for (const std::uint32_t texture : payload.textures)
        add_user(texture_uses_[texture], {PartKind::texture, manifest_.textures[texture].first_part});
    return {id, std::move(payload.textures)};
}

void Library::remove_geometry(Geometry& geometry) {
    if (geometry.id) scene_.remove_geometry(*geometry.id);
    for (const std::uint32_t texture : geometry.textures) {
        if (remove_user(texture_uses_[texture], {PartKind::texture, manifest_.textures[texture].first_part}))
            scene_.remove_texture(texture);
    }
    geometry = {};
}

}  // namespace sprawl::world::detail
