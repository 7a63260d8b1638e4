#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::import::gltf {

struct Scene {
    prefab::Library library;
    std::vector<prefab::MeshNode> nodes;
    std::vector<prefab::LightNode> lights;
};

/// The default scene, with only the meshes, materials and images that it uses.
[[nodiscard]] Scene read_scene(Document& document);

}  // namespace sprawl::import::gltf
