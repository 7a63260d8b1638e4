// What a world holds and where: the one part that stays loaded. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/format/material.h>
#include <sprawl/math/bounds.h>

#include <string_view>

namespace sprawl::format {

/// What `sprawl info` reports. Boxes and points here are in metres from the world's origin.
struct WorldSummary {
    Aabb bounds;          ///< Round every mesh node; empty if there is none.
    float3 densest_spot;  ///< Among the most nodes, at the height of their feet.
    std::uint32_t has_geo_origin = 0;
    double latitude = 0;  ///< Of X = Z = 0. The world is the transverse Mercator projection about that point.
    double longitude = 0;
    std::uint64_t nodes = 0;  ///< Meshes and lights, foliage apart.
    std::uint64_t foliage = 0;
    std::uint64_t triangles = 0;  ///< Of every placed mesh at full detail.
    std::uint64_t buildings = 0;
    double road_metres = 0;
};

struct SectorInfo {
    Aabb streaming_box;  ///< Outside it, none of the sector's nodes is in range.
    Aabb bounds;         ///< Round the nodes themselves.
    /// Of the node that is seen from farthest. To scale distances by s, grow `streaming_box` by (s - 1) times this.
    float streaming_distance = 0;
    std::uint32_t level = 0;          ///< Its cell of the grid is 64 m times 2 to this power.
    std::uint32_t first_node_id = 0;  ///< Ids run through the sectors in order, with no gaps.
    std::uint32_t mesh_node_count = 0;
    std::uint32_t light_node_count = 0;
    std::uint32_t geometry_bytes = 0;  ///< Of its own meshes, once loaded.
};

struct LibraryMeshInfo {
    float3 centre;  ///< As in its MeshHeader.
    float3 half_size;
    std::uint32_t loaded_bytes = 0;
};

/// The spans are indexed as the parts `sector/N` and `mesh/N` are. Materials name only textures below `texture_count`.
struct Manifest {
    WorldSummary summary;
    std::string_view attribution;
    std::span<const Material> materials;
    std::span<const SectorInfo> sectors;
    std::span<const LibraryMeshInfo> meshes;
    std::uint32_t texture_count = 0;
    memory::SharedBytes storage;
};

/// Also checks that `table` has exactly the sectors, meshes and textures that the manifest counts.
[[nodiscard]] Result<Manifest> decode_manifest(ByteSpan raw, const PartTable& table, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_manifest(const Manifest& manifest, memory::Pool& pool);

/// Whether a shader can use it safely: its numbers are finite, and its enumerators and textures exist.
[[nodiscard]] bool is_valid(const Material& material, std::uint32_t texture_count);

}  // namespace sprawl::format
