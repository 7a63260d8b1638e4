#pragma once

// For SL_RAY_GENERATION and its filter. They run in a ray-tracing pipeline, which has no groups and no group memory.

#include <sprawl/math/vector.h>

namespace sprawl {

/// The address of a top-level acceleration structure.
struct RayScene {
    uint64 address;
};

struct Ray {
    float3 origin;
    float3 direction;
    float length;     ///< In lengths of `direction`.
    uint mask = 255;  ///< It sees the instances whose mask shares a bit with this.
};

struct RayHit {
    float distance;  ///< Negative for a miss, and the rest is then undefined.
    uint instance;   ///< The custom index that the structure gave it.
    uint geometry;   ///< Which run of the instance's triangles,
    uint triangle;   ///< and which of that run.
    float2 weights;  ///< Of the second and third corners.
};

namespace shader::detail {

/// Ends a dispatch on the CPU, which has no acceleration structures.
[[noreturn]] void refuse_rays();

SL_INTRINSIC("traceRayEXT(accelerationStructureEXT($0), $1, $2, 0u, 0u, 0u, $3, 0.0, $4, $5, 0)")
inline void trace(uint64, uint, uint, float3, float3, float) { refuse_rays(); }
SL_INTRINSIC("sl_hit.along") inline float3 hit_along() { refuse_rays(); }
SL_INTRINSIC("sl_hit.ids") inline uint3 hit_ids() { refuse_rays(); }

inline RayHit last_hit() {
    const float3 along = hit_along();
    const uint3 ids = hit_ids();
    return {along.x, ids.x, ids.y, ids.z, float2(along.y, along.z)};
}

}  // namespace shader::detail

/// This invocation's place in the launch.
SL_INTRINSIC("gl_LaunchIDEXT") inline uint3 launch_id() { shader::detail::refuse_rays(); }

/// The nearest hit. Triangles have two sides.
inline RayHit trace_nearest(RayScene scene, const Ray& ray) {
    shader::detail::trace(scene.address, 0u, ray.mask, ray.origin, ray.direction, ray.length);
    return shader::detail::last_hit();
}

/// Whichever hit is found first, which is quicker.
inline RayHit trace_any(RayScene scene, const Ray& ray) {
    constexpr uint kEndsAtFirstHit = 4;
    shader::detail::trace(scene.address, kEndsAtFirstHit, ray.mask, ray.origin, ray.direction, ray.length);
    return shader::detail::last_hit();
}

/// In a filter: the hit that it is asked about.
inline RayHit proposed_hit() { return shader::detail::last_hit(); }

}  // namespace sprawl
