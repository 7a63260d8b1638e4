#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/world_source.h>

#include <filesystem>

namespace sprawl::import::gltf {

struct Scene {
    prefab::Library library;
    std::vector<prefab::MeshNode> nodes;
    std::vector<prefab::LightNode> lights;
    std::string copyright;
};

/// The default scene, with only the meshes, materials and images that it uses. Fails as read_gltf() does.
[[nodiscard]] Result<Scene> read_scene(const std::filesystem::path& path);

}  // namespace sprawl::import::gltf
