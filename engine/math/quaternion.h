#pragma once

#include <sprawl/math/matrix.h>

namespace sprawl {

/// A rotation, as a quaternion of length 1. The default is no rotation.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;

    /// Anticlockwise as seen from the tip of `axis`, which has length 1. The angle is in radians.
    static Quat from_axis_angle(float3 axis, float angle) {
        const float3 part = axis * sin(angle * 0.5f);
        return {part.x, part.y, part.z, cos(angle * 0.5f)};
    }

    /// `rotation` must be orthonormal and must not mirror.
    static Quat from_matrix(const float3x3& rotation);
};

/// The opposite rotation.
constexpr Quat conjugate(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
    const float3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
    const float3 part = v * a.w + u * b.w + cross(u, v);
    return {part.x, part.y, part.z, a.w * b.w - dot(u, v)};
}

inline Quat normalize(Quat q) {
    const float4 unit = normalize(float4{q.x, q.y, q.z, q.w});
    return {unit.x, unit.y, unit.z, unit.w};
}

constexpr float3 rotate(Quat q, float3 v) {
    const float3 axis{q.x, q.y, q.z};
    const float3 twice_across = cross(axis, v) * 2.0f;
    return v + twice_across * q.w + cross(axis, twice_across);
}

constexpr float3x3 to_matrix(Quat q) { return {{rotate(q, {1, 0, 0}), rotate(q, {0, 1, 0}), rotate(q, {0, 0, 1})}}; }

inline Quat Quat::from_matrix(const float3x3& rotation) {
    // Each candidate is the answer times four of one of its components. The largest loses the least precision.
    const float3 a = rotation.columns[0], b = rotation.columns[1], c = rotation.columns[2];
    const float trace = a.x + b.y + c.z;
    if (trace > 0) return normalize(Quat{b.z - c.y, c.x - a.z, a.y - b.x, 1 + trace});
    if (a.x >= b.y && a.x >= c.z) return normalize(Quat{1 + a.x - b.y - c.z, a.y + b.x, c.x + a.z, b.z - c.y});
    if (b.y >= c.z) return normalize(Quat{a.y + b.x, 1 + b.y - a.x - c.z, b.z + c.y, c.x - a.z});
    return normalize(Quat{c.x + a.z, b.z + c.y, 1 + c.z - a.x - b.y, a.y - b.x});
}

}  // namespace sprawl
