// The things that a sector holds. A node is shared and never changes; what streams in is an instance of it.
#pragma once

#include <sprawl/format/light.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/math/bounds.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstdint>
#include <span>

namespace sprawl::format {

constexpr float kMaxStreamingDistance = 65536;
/// The focal length, in pixels, of a picture 1,080 high with a vertical field of view of 60°.
constexpr float kReferenceFocalPixels = 935.3074f;

/// One copy of a mesh.
struct Placement {
    WorldPosition position;
    Quat rotation;
    float3 scale{1.0f, 1.0f, 1.0f};   ///< Applied before the rotation. A negative product mirrors.
    std::uint32_t tint = 0xffffffff;  ///< As VertexAttributes::colour, which it multiplies.
    std::uint32_t seed = 0;
};

enum class MeshOwner : std::uint32_t { sector, library };

/// A mesh with a run of the sector's placements, which stream as one. With several it is an instancing node, and with
/// the kind `foliage` a foliage node.
struct MeshNode {
    SurfaceKind kind = SurfaceKind::model;
    MeshOwner owner = MeshOwner::sector;
    std::uint32_t mesh = 0;             ///< The byte offset of a MeshHeader in Sector::geometry, or the N of `mesh/N`.
    std::uint32_t first_placement = 0;  ///< Runs follow each other with no gaps.
    std::uint32_t placement_count = 1;
    float streaming_distance = 0;  ///< Of each placement, from its sphere; 0 stands for the default for its size.
};

struct LightNode {
    WorldPosition position;
    Light light;
    float streaming_distance = 0;
};

/// A box with properties, for whichever system knows its type: a decal, particles, collision, an entity, a trigger or
/// a user's own.
struct DataNode {
    WorldPosition position;  ///< Of its centre.
    Quat rotation;
    float3 half_size;
    std::uint32_t type = 0;        ///< Index into Manifest::node_types.
    std::uint32_t properties = 0;  ///< Index into Sector::properties, which like nodes share.
    float streaming_distance = 0;
};

/// A node is in range of the points that are less than `distance` from its sphere.
struct NodeRange {
    float3 centre;  ///< Relative to some origin.
    float radius = 0;
    float distance = 0;
};

/// The box round a mesh, in its own space.
struct MeshBox {
    float3 centre;
    float3 half_size;
};

/// In range wherever any of the placements is.
[[nodiscard]] NodeRange range_of(std::span<const Placement> placements, MeshBox mesh, float streaming_distance,
                                 WorldPosition origin);
/// A light's radius is its range.
[[nodiscard]] NodeRange range_of(const LightNode& node, WorldPosition origin);
[[nodiscard]] NodeRange range_of(const DataNode& node, WorldPosition origin);

/// A box in the world round a node, given the box of its mesh.
[[nodiscard]] inline Aabb placed_box(const Placement& node, MeshBox mesh) {
    const float3x3 turn = to_matrix(node.rotation);
    const float3 half = abs(mesh.half_size * node.scale);
    const float3 centre = offset_between({}, node.position) + turn * (mesh.centre * node.scale);
    const float3 reach = abs(turn.columns[0]) * half.x + abs(turn.columns[1]) * half.y + abs(turn.columns[2]) * half.z;
    return {centre - reach, centre + reach};
}

/// Relative to the placement's position.
[[nodiscard]] Sphere bounding_sphere(const Placement& placement, MeshBox mesh);

/// `streaming_distance` unless that is 0. Then, how far off the sphere is 6 pixels across at 1080p and 60°, but at
/// least 64 m.
[[nodiscard]] float distance_or_default(float streaming_distance, float radius);

/// Whether its numbers are finite and small enough to compute with.
[[nodiscard]] bool is_valid(const Placement& placement);
[[nodiscard]] bool is_valid(const Light& light);
[[nodiscard]] bool is_valid(const DataNode& node);
[[nodiscard]] bool is_valid_distance(float streaming_distance);

}  // namespace sprawl::format
