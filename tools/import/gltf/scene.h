#pragma once

#include <sprawl/core/result.h>
#include <sprawl/math/bounds.h>
#include <sprawl/prefab/world_source.h>

#include <filesystem>
#include <functional>

namespace sprawl::import::gltf {

struct DirectionalLight {
    float3 lux;
    float3 direction;
};

struct Scene {
    prefab::Library library;
    std::vector<prefab::MeshNode> nodes;
    std::vector<prefab::LightNode> lights;
    std::vector<std::size_t> light_nodes;  ///< The file's index of each light's node.
    std::vector<DirectionalLight> directional_lights;
    std::string copyright;
};

/// The default scene, with only the meshes, materials and images that it uses. Fails as read_gltf() does.
[[nodiscard]] Result<Scene> read_scene(const std::filesystem::path& path);

/// The box round each of its nodes.
[[nodiscard]] std::vector<Aabb> node_boxes(const Scene& scene);

}  // namespace sprawl::import::gltf
