#pragma once

#include <sprawl/import/authoring/layout.h>
#include <sprawl/import/gltf/scene.h>
#include <sprawl/math/bounds.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::import::authoring {

/// A glTF scene whose meshes have joined a world's library. It is placed whole, as its parts and then its lights.
struct Model {
    struct Part {
        std::uint32_t mesh = 0;  ///< In the library.
        Transform transform;
        float size = 0;  ///< The longest side of its box.
    };

    std::vector<Part> parts;
    std::vector<prefab::LightNode> lights;
    Aabb box;               ///< Round the parts and the lights.
    float3 solid_size;      ///< Of the box round the parts alone.
    bool stretches = true;  ///< Whether every part lies along the axes, so that an uneven scale does not shear it.
    std::string copyright;
    std::uint64_t hash = 0;  ///< Of all that its nodes follow from, which leaves out the meshes' own contents.

    [[nodiscard]] std::uint64_t node_count() const { return parts.size() + lights.size(); }
};

using ReadScene = std::function<Result<gltf::Scene>(const std::filesystem::path&)>;

/// Adds to the end of the library, so that its other indices stay.
[[nodiscard]] Model load_model(const ModelFile& file, const ReadScene& read, prefab::Library& library);

[[nodiscard]] std::array<double3, 8> corners_of(const Aabb& box);

}  // namespace sprawl::import::authoring
