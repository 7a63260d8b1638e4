#pragma once

#include <sprawl/import/gltf/materials.h>
#include <sprawl/import/gltf/primitive.h>
#include <sprawl/import/gltf/vectors.h>

#include <functional>

namespace sprawl::import::gltf {

/// How one use of a mesh bends it. They apply in this order.
struct Pose {
    float3 pivot{};  ///< The point of the mesh that becomes its origin.
    std::vector<float> morph_weights;
    std::vector<Transform> joints;  ///< From the mesh's space to the world's; empty without a skin.
    std::optional<float3x3> shear;  ///< What a node's rotation and scale cannot express.
};

/// Charges the document for one copy of a mesh, by the counts that it declares and before anything is unpacked.
void reserve_surface(Document& document, const Json& mesh);

/// A point on a mesh, or its origin if it has no triangle.
[[nodiscard]] float3 first_corner(Document& document, const Json& mesh);

/// One set of a primitive's JOINTS and WEIGHTS.
struct Influences {
    Accessor joints;
    Accessor weights;
};

[[nodiscard]] std::vector<Influences> read_influences(const Primitive& primitive);
/// For each joint that has a weight at this vertex. Refuses one that is not below `joint_count`.
void for_each_pull(std::span<const Influences> sets, std::uint32_t vertex, std::size_t joint_count,
                   const std::function<void(std::size_t joint, double weight)>& visit);

/// Told, after each primitive, which of its vertices the surface's new ones are.
using OnPrimitive = std::function<void(const Primitive&, const Json& element, std::span<const std::uint32_t> sources)>;

/// Every triangle of a glTF mesh that has an area, with unit normals.
[[nodiscard]] prefab::Surface read_surface(Document& document, Materials& materials, const Json& mesh, const Pose& pose,
                                           const OnPrimitive& on_primitive = {});

}  // namespace sprawl::import::gltf
