#pragma once

#include <sprawl/import/gltf/materials.h>
#include <sprawl/import/gltf/vectors.h>

namespace sprawl::import::gltf {

/// How one use of a mesh bends it. They apply in this order.
struct Pose {
    std::vector<float> morph_weights;
    std::vector<Transform> joints;  ///< From the mesh's space to the world's; empty without a skin.
    std::optional<float3x3> shear;  ///< What a node's rotation and scale cannot express.
};

/// Charges the document for one copy of a mesh, by the counts that it declares and before anything is unpacked.
void reserve_surface(Document& document, const Json& mesh);

/// Every triangle of a glTF mesh that has an area, with unit normals.
[[nodiscard]] prefab::Surface read_surface(Document& document, Materials& materials, const Json& mesh,
                                           const Pose& pose);

}  // namespace sprawl::import::gltf
