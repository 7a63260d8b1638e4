// Nodes as a sector stores them: rewritten so that usual values are zeros.
#pragma once

#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/sector.h>

namespace sprawl::format::detail {

constexpr float kRotationSteps = 1 << 24;

struct SectorHead {
    WorldPosition origin;
    float2 minimap_corner;
    float minimap_metres;
    uint property_sets;
};

struct StoredMeshNode {
    SurfaceKind kind;
    MeshOwner owner;
    uint mesh;  ///< The library's index; or which of the sector's meshes, counted from the one last used.
    uint further_placements;
    float streaming_distance;
};

struct StoredPlacement {
    uint3 step;      ///< From the placement before.
    uint3 rotation;  ///< The three smaller lanes, in the order that follows the largest.
    uint largest_lane;
    uint3 scale;  ///< The bits of x, then those in which y and z differ from it.
    uint tint;
    uint seed;
};

struct StoredLightNode {
    uint3 step;
    Light light;
    float streaming_distance;
};

/// Its own inverse.
inline uint3 against_x(uint3 bits) { return {bits.x, bits.y ^ bits.x, bits.z ^ bits.x}; }

/// Where each mesh starts. Every mesh has a node, so `room` for as many offsets as nodes is enough in a sound sector.
inline std::span<const uint> find_meshes(ByteSpan geometry, std::span<uint> room) {
    std::size_t count = 0;
    for_each_mesh(geometry, [&](const MeshView& mesh) {
        if (count == room.size()) return;
        room[count++] = uint(reinterpret_cast<const std::byte*>(&mesh.header) - geometry.data());
    });
    return room.first(count);
}

}  // namespace sprawl::format::detail
