// A loaded mesh: one block of bytes that the CPU and shaders both read, so an upload is a single copy.
#pragma once

#include <sprawl/math/functions.h>
#include <sprawl/math/packing.h>
#include <sprawl/math/vector.h>

namespace sprawl::format {

constexpr uint kMaxClusterTriangles = 64;
constexpr uint kMaxMeshLevels = 6;

/// One level of detail: a run of clusters that draws the whole mesh.
struct MeshLevel {
    uint first_cluster;
    uint cluster_count;
    float error;  ///< How far this level strays from the first, in the mesh's units. Rises with each level.
};

/// Starts a mesh, on a 16-byte boundary. Offsets count bytes from here, and are multiples of 16.
struct MeshHeader {
    float3 centre;  ///< With `half_size`, a box round every level.
    float3 half_size;
    uint level_count;
    uint cluster_count;
    uint vertex_count;
    uint triangle_count;
    uint clusters_offset;    ///< Cluster[cluster_count]
    uint positions_offset;   ///< float3[vertex_count]
    uint attributes_offset;  ///< VertexAttributes[vertex_count]
    uint triangles_offset;   ///< uint[triangle_count], as pack_triangle() makes them
    MeshLevel levels[kMaxMeshLevels];
};

constexpr uint kClusterDoubleSided = 1;  ///< Every triangle's material is double-sided.
constexpr uint kClusterAlphaTested = 2;  ///< Every triangle's material has an alpha cut-off.
constexpr uint kClusterBlended = 4;      ///< Every triangle's material is blended.
constexpr uint kClusterSways = 8;        ///< Every triangle's material sways in the wind.
constexpr uint kAllClusterFlags = 15;

/// The unit of culling and rasterising. It owns its vertices, so a triangle's corners fit in a byte each.
struct Cluster {
    float3 centre;
    float3 half_size;
    uint first_vertex;
    uint first_triangle;
    uint triangle_count;
    uint first_material;  ///< Index into the world's materials, to which each triangle adds its own offset.
    uint flags;
};

struct VertexAttributes {
    uint normal;  ///< As pack_normal() makes it.
    uint colour;  ///< sRGB red in the low byte, then green, blue and linear alpha. Multiplies the material's colour.
    float2 uv;
};

/// A proxy joins many nodes, so each vertex carries the low byte of its node's seed in place of alpha.
inline uint with_seed(uint colour, uint seed) { return (colour & 0xffffffu) | (~seed << 24); }
/// 0 for an opaque colour. Shaders combine it with the node's seed by exclusive or.
inline uint seed_in(uint colour) { return ~colour >> 24; }

/// Corners run counter-clockwise seen from the front.
inline uint pack_triangle(uint3 corners, uint material_offset) {
    return corners.x | (corners.y << 8) | (corners.z << 16) | (material_offset << 24);
}
inline uint3 triangle_corners(uint triangle) {
    return uint3(triangle & 0xffu, (triangle >> 8) & 0xffu, (triangle >> 16) & 0xffu);
}
inline uint triangle_material_offset(uint triangle) { return triangle >> 24; }

/// Folds the lower half of an octahedron over the upper, or back.
inline float2 fold_octahedron(float2 point) {
    return float2((1.0f - abs(point.y)) * (point.x >= 0.0f ? 1.0f : -1.0f),
                  (1.0f - abs(point.x)) * (point.y >= 0.0f ? 1.0f : -1.0f));
}

/// Maps a direction to [-1, 1]², with straight up at the centre.
inline float2 to_octahedron(float3 direction) {
    const float2 point = float2(direction.x, direction.z) / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    return direction.y >= 0.0f ? point : fold_octahedron(point);
}
inline float3 from_octahedron(float2 point) {
    const float up = 1.0f - abs(point.x) - abs(point.y);
    const float2 level = up >= 0.0f ? point : fold_octahedron(point);
    return normalize(float3(level.x, up, level.y));
}

inline uint pack_normal(float3 normal) { return pack_snorm2x16(to_octahedron(normal)); }
inline float3 unpack_normal(uint packed) { return from_octahedron(unpack_snorm2x16(packed)); }

}  // namespace sprawl::format
