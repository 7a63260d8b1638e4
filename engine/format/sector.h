// The unit of streaming: nodes that lie together and are seen from about as far. The rules in archive.h apply.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/format/nodes.h>
#include <sprawl/format/properties.h>

namespace sprawl::format {

/// Placements, lights and data nodes together.
constexpr std::uint32_t kMaxSectorNodes = 16384;
constexpr float kCellMetres = 64;           ///< At level 0 of the exterior's grid. Each level doubles it,
constexpr std::uint32_t kTopGridLevel = 9;  ///< and here one cell is the whole world.
constexpr float kInteriorCellMetres = 32;
constexpr std::uint32_t kMaxMinimapPixels = 512;

/// A square of the ground seen from above, with north at the top.
struct MinimapTile {
    float2 corner{};  ///< The least x and z, in metres from the world's origin.
    float metres = 0;
    /// SectorInfo::minimap_pixels rows of as many: the SurfaceKind that is on top, or `sky` where the sector has none.
    std::span<const std::uint8_t> kinds{};
};

/// Ids are unique in a world. They run up from SectorInfo::first_node_id through the placements, the lights and then
/// the data nodes.
struct Sector {
    WorldPosition origin;
    /// Of the mesh nodes, the lights and then the data nodes, relative to `origin`.
    std::span<const NodeRange> ranges;
    std::span<const MeshNode> mesh_nodes;
    std::span<const Placement> placements;
    std::span<const LightNode> light_nodes;
    std::span<const DataNode> data_nodes;
    std::span<const Properties> properties;
    std::span<const std::uint32_t> library_meshes;  ///< Each that its nodes use, once, in rising order.
    MinimapTile minimap;
    memory::SharedBytes storage;  ///< Holds all of the above.

    /// The sector's own meshes, as in mesh.h; empty if it has none. Nothing above points into it, so it may be dropped.
    memory::SharedBytes geometry;

    [[nodiscard]] std::span<const Placement> placements_of(const MeshNode& node) const {
        return placements.subspan(node.first_placement, node.placement_count);
    }
};

/// `index` is the N of `sector/N`. The nodes are charged to `node_pool`; the geometry and scratch to `geometry_pool`.
[[nodiscard]] Result<Sector> decode_sector(ByteSpan raw, std::uint32_t index, const Manifest& manifest,
                                           memory::Pool& node_pool, memory::Pool& geometry_pool);
/// The most that Sector::storage takes.
[[nodiscard]] std::size_t loaded_node_bytes(const SectorInfo& sector);

/// What the cook puts in a sector.
struct SectorContent {
    WorldPosition origin;
    std::span<const MeshNode> mesh_nodes{};
    std::span<const Placement> placements{};
    std::span<const LightNode> light_nodes{};
    std::span<const DataNode> data_nodes{};
    std::span<const ByteSpan> properties{};  ///< Each from encode_properties(). There are no more than data nodes.
    MinimapTile minimap{};
    ByteSpan geometry{};  ///< As encode_geometry() takes it.
};

/// Loses nothing but the last bits of placements' rotations. Numbers that the cook has rounded take less room.
/// No byte depends on the sector's place in the file, nor on that of any other sector.
[[nodiscard]] memory::SharedBytes encode_sector(const SectorContent& content, memory::Pool& pool);
/// Sets the counts and sizes in `info` that decode_sector() goes by.
void count_content(const SectorContent& content, SectorInfo& info);

/// Which of x, y, z and w is not stored, since it follows from the others.
[[nodiscard]] int largest_lane(Quat rotation);

}  // namespace sprawl::format
