// What importers and the city builder hand to the cook: meshes, and nodes that place them.
#pragma once

#include <sprawl/format/light.h>
#include <sprawl/format/realm.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/vector.h>
#include <sprawl/math/world_position.h>
#include <sprawl/prefab/collider.h>

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace sprawl::prefab {

constexpr std::uint32_t kWhite = 0xffffffff;

struct Vertex {
    float3 position;
    float3 normal;
    float2 uv{};
    std::uint32_t colour = kWhite;  ///< As in format::VertexAttributes.
};

/// Indexed triangles, counter-clockwise seen from the front.
struct Surface {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> materials;  ///< For each triangle, an index into Library::materials.

    void append(const Surface& other) {
        for (const std::uint32_t index : other.indices) indices.push_back(index + std::uint32_t(vertices.size()));
        vertices.append_range(other.vertices);
        materials.append_range(other.materials);
    }
};

struct MeshLevel {
    Surface surface;
    /// How far it strays from the first level, in the mesh's units. It is drawn once that is a pixel.
    float error = 0;
};

struct Mesh {
    std::vector<MeshLevel> levels;  ///< From the finest. Where there is only one, the cook simplifies it to make more.
    float position_step = 0;        ///< A power of two to which positions may be rounded; 0 keeps them exact.
    Collider collider{};
};

struct MeshRef {
    enum class Owner : std::uint8_t { prefab, library };
    Owner owner = Owner::prefab;
    std::uint32_t index = 0;
};

struct Membership {
    format::Realm realm = format::Realm::exterior;
    std::uint32_t quest = 0;  ///< In that realm, an index into WorldFacts::quests.
};

struct MeshNode {
    MeshRef mesh;
    Metres3 position{};
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};  ///< Applied before the rotation. A negative product mirrors.
    format::SurfaceKind kind = format::SurfaceKind::model;
    std::uint32_t tint = kWhite;   ///< Multiplies the vertex colours.
    std::uint32_t seed = 0;        ///< Varies the material's pattern.
    float streaming_distance = 0;  ///< Metres from its bounds; 0 lets the cook choose from its size.
    std::string source;            ///< Such as "way/123"; `probe` reports it.
    Membership membership{};
    /// For the large things of the exterior. The node itself is attached only within about a kilometre. Farther off, up
    /// to its streaming distance, a coarse level of its mesh stands in for it as part of a merged proxy. Only the low
    /// byte of its seed is kept.
    bool is_skyline = false;
};

struct LightNode {
    Metres3 position{};
    format::Light light;
    float streaming_distance = 0;
    Membership membership{};
};

/// One number is a list of one.
using PropertyValue = std::variant<bool, std::vector<double>, std::string>;
using Properties = std::map<std::string, PropertyValue>;

/// A box with properties, which the world hands to whichever system has registered its type.
struct DataNode {
    std::uint32_t type = 0;  ///< Index into Library::node_types.
    Metres3 position{};      ///< Of its centre.
    Quat rotation{};
    float3 half_size{};
    Properties properties;
    float streaming_distance = 0;
    std::string source;  ///< For messages.
    Membership membership{};
};

/// An upright box that is solid and is not drawn.
struct Barrier {
    Metres3 centre{};
    float3 half_size{};
};

/// A source object that could not be built.
struct Skipped {
    std::string source;
    std::string reason;
};

struct Prefab {
    std::vector<Mesh> meshes;  ///< Each used by this prefab's nodes alone, and stored in their sectors.
    std::vector<MeshNode> nodes;
    std::vector<LightNode> lights;
    std::vector<DataNode> data_nodes;
    std::vector<Skipped> skipped;
    std::uint32_t buildings = 0;  ///< Source buildings built here, not their parts.
    std::vector<Barrier> barriers{};
};

}  // namespace sprawl::prefab
