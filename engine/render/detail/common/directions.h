// Ways to choose the directions of an integral.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

/// One of `count` points that cover the unit square evenly.
inline float2 even_point(uint index, uint count) {
    return float2(frac(float(index) * 0.618034f), (float(index) + 0.5f) / float(count));
}

/// `turn` is in radians about Y, from +Z towards +X.
inline float3 direction_at(float up, float turn) {
    const float level = sqrt(saturate(1.0f - up * up));
    return float3(sin(turn) * level, up, cos(turn) * level);
}

/// The width of the sun's disc, in radians.
constexpr float kSunAngle = 0.0093f;

inline float3 any_tangent(float3 normal) {
    return normalize(cross(normal, abs(normal.y) < 0.9f ? float3(0.0f, 1.0f, 0.0f) : float3(1.0f, 0.0f, 0.0f)));
}

/// A direction whose angle to `axis` has this sine, some turns round it.
inline float3 around(float3 axis, float sine, float turns) {
    const float3 tangent = any_tangent(axis);
    const float angle = 2.0f * kPi * turns;
    return axis * sqrt(saturate(1.0f - sine * sine)) +
           (tangent * cos(angle) + cross(axis, tangent) * sin(angle)) * sine;
}

/// A microfacet normal, drawn in proportion to how much of it the eye sees (Dupuy and Benyoub, "Sampling visible GGX
/// normals with spherical caps", 2023). `random` is from 0 to 1.
inline float3 sample_visible_normal(float3 normal, float3 to_eye, float alpha, float2 random) {
    const float3 tangent = any_tangent(normal);
    const float3 bitangent = cross(normal, tangent);
    const float3 stretched = normalize(
        float3(dot(to_eye, tangent) * alpha, dot(to_eye, bitangent) * alpha, max(dot(to_eye, normal), 1e-3f)));
    const float up = lerp(1.0f, -stretched.z, random.y);
    const float level = sqrt(saturate(1.0f - up * up));
    const float turn = 2.0f * kPi * random.x;
    const float3 facet = stretched + float3(level * cos(turn), level * sin(turn), up);
    return normalize((tangent * facet.x + bitangent * facet.y) * alpha + normal * facet.z);
}

}  // namespace sprawl::render
