// Structs are taken apart by structured bindings, so that a new member cannot be forgotten.
#include <sprawl/cook/detail/keys.h>
#include <sprawl/cook/detail/mesh_level.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sprawl::cook::detail {
namespace {

Key key_of_node(const prefab::MeshNode& node) {
    const auto& [mesh, position, rotation, scale, kind, tint, seed, distance, source, membership, is_skyline] = node;
    return key_of(mesh.owner, mesh.index, position, rotation, scale, kind, tint, seed, distance, source, membership,
                  is_skyline);
}

Key key_of_node(const prefab::LightNode& node) {
    const auto& [position, light, distance, membership] = node;
    return key_of(position, light, distance, membership);
}

Key key_of_node(const prefab::DataNode& node) {
    const auto& [type, position, rotation, half_size, properties, distance, source, membership] = node;
    Key key = key_of(type, position, rotation, half_size, distance, source, membership);
    for (const auto& [name, value] : properties) {
        key = key_of(key, name, value.index(), std::visit([](const auto& held) { return key_of(held); }, value));
    }
    return key;
}

}  // namespace

Key hash_bytes(format::ByteSpan bytes, Key seed) { return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed); }

Key key_of_mesh(const prefab::Mesh& mesh) {
    const auto& [levels, position_step, collider] = mesh;
    const auto& [use, corners, boxes, prop] = collider;
    Key key = key_of(position_step, use, corners, boxes, prop);
    for (const auto& [surface, error] : levels) {
        const auto& [vertices, indices, materials] = surface;
        key = key_of(key, vertices, indices, materials, error);
    }
    return key;
}

Key key_of_prefab(const prefab::Prefab& prefab) {
    const auto& [meshes, nodes, lights, data_nodes, skipped, buildings, barriers] = prefab;
    Key key = key_of(buildings);
    for (const auto& [centre, half_size] : barriers) key = key_of(key, centre, half_size);
    for (const prefab::Mesh& mesh : meshes) key = key_of(key, key_of_mesh(mesh));
    for (const prefab::MeshNode& node : nodes) key = key_of(key, key_of_node(node));
    for (const prefab::LightNode& node : lights) key = key_of(key, key_of_node(node));
    for (const prefab::DataNode& node : data_nodes) key = key_of(key, key_of_node(node));
    for (const auto& [source, reason] : skipped) key = key_of(key, source, reason);
    return key;
}

std::vector<std::uint32_t> materials_in(std::span<const prefab::Mesh> meshes) {
    boost::unordered_flat_set<std::uint32_t> seen;
    for (const prefab::Mesh& mesh : meshes) {
        for (const prefab::MeshLevel& level : mesh.levels) {
            seen.insert(level.surface.materials.begin(), level.surface.materials.end());
        }
    }
    std::vector<std::uint32_t> used{seen.begin(), seen.end()};
    std::ranges::sort(used);
    return used;
}

Key key_of_materials(std::span<const std::uint32_t> used, std::span<const format::Material> materials) {
    Key key = 0;
    for (const std::uint32_t index : used) {
        if (index >= materials.size()) return ~key;
        const format::Material& material = materials[index];
        key = key_of(key, cluster_flags(material), has_texture(material), has_pattern(material));
    }
    return key;
}

}  // namespace sprawl::cook::detail
