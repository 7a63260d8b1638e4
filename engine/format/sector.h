// The unit of streaming: nodes that lie together and are seen from about as far. The rules in archive.h apply.
#pragma once

#include <sprawl/format/light.h>
#include <sprawl/format/manifest.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

namespace sprawl::format {

constexpr std::uint32_t kMaxSectorNodes = 16384;
constexpr std::uint32_t kRangePadding = 16;
constexpr float kCellMetres = 64;           ///< At level 0 of the grid. Each level doubles it,
constexpr std::uint32_t kTopGridLevel = 9;  ///< and here one cell is the whole world.
constexpr float kMaxStreamingDistance = 65536;

enum class MeshOwner : std::uint32_t { sector, library };

struct MeshNode {
    WorldPosition position;
    Quat rotation;
    float3 scale{1.0f, 1.0f, 1.0f};  ///< Applied before the rotation. A negative product mirrors.
    SurfaceKind kind = SurfaceKind::model;
    std::uint32_t tint = 0xffffffff;  ///< As VertexAttributes::colour, which it multiplies.
    std::uint32_t seed = 0;
    std::uint32_t id = 0;  ///< Unique in the world, among meshes and lights alike.
    MeshOwner owner = MeshOwner::sector;
    std::uint32_t mesh = 0;  ///< The byte offset of a MeshHeader in Sector::geometry, or the N of `mesh/N`.
};

struct LightNode {
    WorldPosition position;
    Light light;
    std::uint32_t id = 0;
};

/// Bounding spheres of the mesh nodes and then the light nodes, relative to the sector's origin. A node is in range of
/// a point when the squared distance to it is less than `reach` squared. Each array starts on a 64-byte boundary and is
/// padded with zeros, which are never in range, to a multiple of kRangePadding.
struct NodeRanges {
    std::span<const float> x, y, z;
    std::span<const float> radius;  ///< A light's is its range.
    std::span<const float> reach;   ///< The radius plus the streaming distance.
};

/// Its nodes' ids run up from SectorInfo::first_node_id, in the order of `ranges`.
struct Sector {
    WorldPosition origin;
    NodeRanges ranges;
    std::span<const MeshNode> mesh_nodes;
    std::span<const LightNode> light_nodes;
    std::span<const std::uint32_t> library_meshes;  ///< Each that its nodes use, once, in rising order.
    memory::SharedBytes storage;                    ///< Holds all of the above.

    /// The sector's own meshes, as in mesh.h; empty if it has none. Nothing above points into it, so it may be dropped.
    memory::SharedBytes geometry;
};

/// `index` is the N of `sector/N`. The nodes are charged to `node_pool`; the geometry and scratch to `geometry_pool`.
[[nodiscard]] Result<Sector> decode_sector(ByteSpan raw, std::uint32_t index, const Manifest& manifest,
                                           memory::Pool& node_pool, memory::Pool& geometry_pool);

/// What the cook puts in a sector. Ids are not stored.
struct SectorContent {
    WorldPosition origin;
    std::span<const MeshNode> mesh_nodes;
    std::span<const LightNode> light_nodes;
    std::span<const float> streaming_distances;  ///< For mesh nodes and then lights; 0 stands for the default.
    ByteSpan geometry;                           ///< As encode_geometry() takes it.
};

/// Loses nothing but the last bits of rotations. Numbers that the cook has rounded take less room.
[[nodiscard]] memory::SharedBytes encode_sector(const SectorContent& content, memory::Pool& pool);

/// The sphere round a node's mesh, whose box is `centre` and `half_size`, relative to the node's position.
[[nodiscard]] Sphere bounding_sphere(const MeshNode& node, float3 centre, float3 half_size);

/// How far off a sphere is 6 pixels across at 1080p and 60°, but at least 64 m.
[[nodiscard]] float default_streaming_distance(float radius);

/// Which of x, y, z and w is not stored, since it follows from the others.
[[nodiscard]] int largest_lane(Quat rotation);

/// Whether its numbers are finite and small enough to compute with.
[[nodiscard]] bool is_valid(const MeshNode& node);
[[nodiscard]] bool is_valid(const Light& light);

}  // namespace sprawl::format
