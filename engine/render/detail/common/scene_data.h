// The scene as shaders read it.
#pragma once

#include <sprawl/format/light.h>
#include <sprawl/format/material.h>
#include <sprawl/format/mesh.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>
#include <sprawl/shader/language.h>

namespace sprawl::render {

struct alignas(16) InstanceData {
    Ptr<const format::MeshHeader> mesh;  ///< Null in a free slot.
    WorldPosition position;
    Quat rotation;
    float3 scale;
    format::SurfaceKind kind;
    uint tint;
    uint seed;
    uint stable_id;
    /// From the top: the metres at which it has faded out in 15, kInstanceIsPosed, and its PreviousPlace's index in 16.
    uint extras;
};

constexpr uint kMaxMovers = 1u << 16;
constexpr uint kInstanceIsPosed = 1u << 16;
constexpr uint kFadeDistanceShift = 17;

/// Where an instance was before it was moved.
struct PreviousPlace {
    WorldPosition position;
    Quat rotation;
    float3 scale;
    uint slot;
};

/// Follows a pose's mesh, and is followed by the positions that its vertices had before.
struct alignas(16) PoseHistory {
    uint update;  ///< The one in which they last moved.
};

struct LightData {
    WorldPosition position;
    format::Light light;  ///< Has no range in a free slot.
};

constexpr uint kMaxWorldTextures = 1u << 16;

struct SceneData {
    Ptr<const InstanceData> instances;
    Ptr<const LightData> lights;
    Ptr<const format::Material> materials;
    Ptr<const uint> texture_indices;           ///< The bindless index of each of the world's textures, or kNoTexture.
    Ptr<const PreviousPlace> previous_places;  ///< From 1 to `mover_count`.
    uint instance_slots;
    uint light_slots;
    uint mover_count;
    uint update;  ///< Counts snapshots, from 1.
    float2 wind;  ///< Along X and Z. A length of 1 is a storm.
    float fade_scale;
    uint has_blended;  ///< Whether any material is.
    uint has_billboards;
};

inline Ptr<const format::Cluster> clusters_of(Ptr<const format::MeshHeader> mesh) {
    return mesh.at_byte<const format::Cluster>(mesh->clusters_offset);
}

/// Where one triangle's data lies.
struct TriangleRef {
    uint3 vertices;
    uint material;
};

inline TriangleRef triangle_of(Ptr<const format::MeshHeader> mesh, Ptr<const format::Cluster> cluster, uint index) {
    const uint packed = mesh.at_byte<const uint>(mesh->triangles_offset)[cluster->first_triangle + index];
    return {format::triangle_corners(packed) + cluster->first_vertex,
            cluster->first_material + format::triangle_material_offset(packed)};
}

inline Ptr<const float3> positions_of(Ptr<const format::MeshHeader> mesh) {
    return mesh.at_byte<const float3>(mesh->positions_offset);
}

inline Ptr<const format::VertexAttributes> attributes_of(Ptr<const format::MeshHeader> mesh) {
    return mesh.at_byte<const format::VertexAttributes>(mesh->attributes_offset);
}

/// The bytes from a mesh's header to what follows the mesh.
inline uint tail_offset(Ptr<const format::MeshHeader> mesh) {
    return (mesh->triangles_offset + 4u * mesh->triangle_count + 15u) & ~15u;
}

/// From a mesh's own space to world axes with the eye at the origin.
struct Placement {
    float3x3 axes;
    float3 origin;

    float3 apply(float3 point) const { return origin + axes * point; }
};

inline Placement place_at(float3 origin, Quat rotation, float3 scale) {
    float3x3 axes = to_matrix(rotation);
    axes.columns[0] *= scale.x;
    axes.columns[1] *= scale.y;
    axes.columns[2] *= scale.z;
    return {axes, origin};
}

inline Placement placement_of(Ptr<const InstanceData> instance, WorldPosition eye) {
    return place_at(offset_between(eye, instance->position), instance->rotation, instance->scale);
}

inline bool is_mirrored(Ptr<const InstanceData> instance) {
    const float3 scale = instance->scale;
    return scale.x * scale.y * scale.z < 0.0f;
}

}  // namespace sprawl::render
