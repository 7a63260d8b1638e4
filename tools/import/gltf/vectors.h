// Vectors, as a glTF file gives them.
#pragma once

#include <sprawl/import/detail/json.h>
#include <sprawl/import/detail/transform.h>
#include <sprawl/math/packing.h>

namespace sprawl::import::gltf {

[[nodiscard]] inline float read_float(const Json& value, float fallback) {
    return static_cast<float>(value.number(fallback));
}

/// Every lane is `fallback` if the value is absent.
template <int Lanes>
[[nodiscard]] Vec<float, Lanes> read_vector(const Json& value, float fallback) {
    std::array<double, Lanes> lanes;
    lanes.fill(fallback);
    Vec<float, Lanes> vector;
    std::ranges::copy(value.numbers(lanes), vector.lanes);
    return vector;
}

/// As sRGB, with a linear alpha.
[[nodiscard]] inline std::uint32_t pack_colour(float4 linear) {
    const auto encode = [](float value) {
        return value <= 0.0031308f ? 12.92f * value : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
    };
    return pack_unorm4x8({encode(linear.x), encode(linear.y), encode(linear.z), linear.w});
}

/// Where a matrix takes a surface's normal, at any length. It works for a mirroring or a flattening matrix too.
[[nodiscard]] inline float3 turn_normal(const float3x3& matrix, float3 normal) {
    const auto& [x, y, z] = matrix.columns;
    const float3 turned = float3x3{{cross(y, z), cross(z, x), cross(x, y)}} * normal;
    return determinant(matrix) < 0 ? -turned : turned;
}

}  // namespace sprawl::import::gltf
