// Casts rays at placed meshes.
#pragma once

#include <sprawl/math/functions.h>
#include <sprawl/prefab/prefab.h>

#include <array>
#include <cmath>
#include <span>

namespace sprawl::city::test {

using Corners = std::array<float3, 3>;

inline float3 position_of(const prefab::MeshNode& node) {
    return {float(node.position.x), float(node.position.y), float(node.position.z)};
}

inline void add_triangles(std::vector<Corners>& all, const prefab::MeshNode& node, const prefab::Surface& surface) {
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        Corners& corners = all.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner)
            corners[corner] =
                position_of(node) +
                rotate(node.rotation, surface.vertices[surface.indices[first + corner]].position * node.scale);
    }
}

struct RayHit {
    float distance = INFINITY;
    bool is_front = false;
};

/// Möller and Trumbore's test, against every triangle.
inline RayHit cast(std::span<const Corners> triangles, float3 from, float3 way) {
    RayHit nearest;
    for (const auto& [a, b, c] : triangles) {
        const float3 p = cross(way, c - a), q = cross(from - a, b - a);
        const float determinant = dot(b - a, p);
        const float u = dot(from - a, p) / determinant, v = dot(way, q) / determinant, t = dot(c - a, q) / determinant;
        if (u >= 0 && v >= 0 && u + v <= 1 && t > 0 && t < nearest.distance) nearest = {t, determinant > 0};
    }
    return nearest;
}

}  // namespace sprawl::city::test
