// Vectors, as a glTF file gives them.
#pragma once

#include <sprawl/import/detail/json.h>
#include <sprawl/import/detail/transform.h>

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

/// Where a matrix takes a surface's normal, at any length. It works for a mirroring or a flattening matrix too.
[[nodiscard]] inline float3 turn_normal(const float3x3& matrix, float3 normal) {
    const auto& [x, y, z] = matrix.columns;
    const float3 turned = float3x3{{cross(y, z), cross(z, x), cross(x, y)}} * normal;
    return determinant(matrix) < 0 ? -turned : turned;
}

}  // namespace sprawl::import::gltf
