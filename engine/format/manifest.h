// What a world holds and where: the one part that stays loaded. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/format/material.h>
#include <sprawl/format/nodes.h>
#include <sprawl/format/realm.h>
#include <sprawl/format/texture.h>

#include <array>
#include <string_view>

namespace sprawl::format {

/// What `sprawl info` reports. Boxes and points here are in metres from the world's origin.
struct WorldSummary {
    Aabb bounds;          ///< Round every mesh node; empty if there is none.
    float3 densest_spot;  ///< Among the most nodes, at the height of their feet.
    std::uint32_t has_geo_origin = 0;
    double latitude = 0;  ///< Of X = Z = 0. The world is the transverse Mercator projection about that point.
    double longitude = 0;
    std::uint64_t nodes = 0;  ///< Placed meshes, lights and data nodes; foliage and proxies apart.
    std::uint64_t foliage = 0;
    std::uint64_t triangles = 0;  ///< Of every placed mesh at full detail.
    std::uint64_t buildings = 0;
    double road_metres = 0;
};

constexpr std::uint32_t kNoSector = 0xffffffff;

/// The mesh nodes of another sector that stand in for a sector whenever that is not attached.
struct ProxyRef {
    std::uint32_t sector = kNoSector;  ///< It comes earlier in the file, and has a higher `proxy_tier`.
    std::uint32_t first_node = 0;
    std::uint32_t node_count = 0;
};

struct SectorInfo {
    Aabb streaming_box;  ///< Outside it, none of the sector's nodes is in range.
    Aabb bounds;         ///< Round the nodes themselves.
    /// Of the node that is seen from farthest. To scale distances by s, grow `streaming_box` by (s - 1) times this.
    float streaming_distance = 0;
    std::uint32_t level = 0;  ///< Its cell is the smallest of its realm's grid times 2 to this power.
    Realm realm = Realm::exterior;
    std::uint32_t quest = 0;       ///< In that realm, an index into Manifest::quests.
    std::uint32_t proxy_tier = 0;  ///< 0 for real nodes. A sector of any higher tier holds only proxies.
    /// A sector with a proxy has only mesh nodes, which are attached all at once: within `streaming_distance` of
    /// `bounds`. Its `streaming_box` is `bounds` grown by that.
    ProxyRef proxy{};

    std::uint32_t first_node_id = 0;  ///< Ids run through the sectors in order, with no gaps.
    std::uint32_t mesh_node_count = 0;
    std::uint32_t placement_count = 0;
    std::uint32_t light_node_count = 0;
    std::uint32_t data_node_count = 0;
    std::uint32_t property_bytes = 0;
    std::uint32_t minimap_pixels = 0;  ///< On each side of its tile; 0 if it has none.
    std::uint32_t geometry_bytes = 0;  ///< Of its own meshes, once loaded.

    [[nodiscard]] bool has_proxy() const { return proxy.sector != kNoSector; }
    /// The things that have a range,
    [[nodiscard]] std::uint32_t node_count() const { return mesh_node_count + light_node_count + data_node_count; }
    /// and those that have an id.
    [[nodiscard]] std::uint32_t id_count() const { return placement_count + light_node_count + data_node_count; }
};

struct LibraryMeshInfo {
    MeshBox box;  ///< As in its MeshHeader.
    std::uint32_t loaded_bytes = 0;
};

/// A texture has a part for each mip down to its tail's first. Each part is whole, with every mip from that one on.
struct TextureInfo {
    TextureHeader header{};
    std::uint32_t first_part = 0;  ///< The N of the `texture/N` that starts at mip 0. The others follow it.
};

constexpr std::uint32_t kNoQuest = 0xffffffff;
constexpr std::uint32_t kMaxCollisionTiles = 1 << 18;

struct CollisionInfo {
    Aabb bounds;
    std::uint32_t quest = kNoQuest;  ///< With one, it is solid only while that is active.
};

/// Sectors, meshes and collision are indexed as their parts are. Materials index `textures`.
struct Manifest {
    WorldSummary summary;
    std::string_view attribution;
    std::span<const Material> materials;
    std::span<const SectorInfo> sectors;
    std::span<const LibraryMeshInfo> meshes;
    std::span<const TextureInfo> textures{};
    std::span<const std::string_view> node_types{};  ///< Of data nodes, such as "trigger".
    std::span<const std::string_view> quests{};
    std::span<const CollisionInfo> collision{};
    memory::SharedBytes storage{};
    ByteSpan templates{};  ///< Of entities, as encoded Properties. docs/world-format.md has their names.
};

/// The index of the texture to which `texture/part` belongs. That part must exist.
[[nodiscard]] std::uint32_t texture_of_part(const Manifest& manifest, std::uint32_t part);

/// Also checks that `table` has exactly the sectors, meshes and textures that the manifest counts.
[[nodiscard]] Result<Manifest> decode_manifest(ByteSpan raw, const PartTable& table, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_manifest(const Manifest& manifest, memory::Pool& pool);

/// Pointers to all of a material's maps.
template <class SomeMaterial>
[[nodiscard]] auto maps_of(SomeMaterial& material) {
    return std::array{&material.base_colour_map, &material.metallic_roughness_map, &material.normal_map,
                      &material.occlusion_map,   &material.emissive_map,           &material.mask_map};
}

/// Whether a shader can use it safely: its numbers are finite, and its enumerators and textures exist.
[[nodiscard]] bool is_valid(const Material& material, std::uint32_t texture_count);

}  // namespace sprawl::format
