// What the renderer knows of the things in a world.
#pragma once

#include <sprawl/format/light.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstdint>

namespace sprawl::scene {

/// Slots. Each is reused once its proxy is removed, lowest first, so the same calls always give the same ids.
enum class GeometryId : std::uint32_t {};
enum class InstanceId : std::uint32_t {};
enum class LightId : std::uint32_t {};

/// A placed mesh.
struct Instance {
    GeometryId geometry{};
    std::uint32_t mesh_offset = 0;  ///< Of its format::MeshHeader in that geometry, in bytes.
    WorldPosition position{};
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};
    format::SurfaceKind kind = format::SurfaceKind::model;
    std::uint32_t tint = 0xffffffff;
    std::uint32_t seed = 0;
    std::uint32_t stable_id = 0;  ///< What the `instance` layer shows.
    /// It fades out as the eye nears this many metres from its sphere, times the scene's fade scale. 0 never does.
    float fade_distance = 0;
    bool has_moved = false;  ///< Set by the scene, if the same thing was in this slot at the previous capture.
};

struct PlacedLight {
    WorldPosition position{};
    format::Light light{};
};

/// The most that a scene holds at once. The renderer sizes its buffers by the same numbers.
struct Limits {
    std::uint32_t geometries = 1 << 16;
    std::uint32_t instances = 1 << 20;
    std::uint32_t lights = 1 << 16;
};

}  // namespace sprawl::scene
