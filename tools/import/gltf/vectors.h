// Vectors and transforms, as a glTF file gives them.
#pragma once

#include <sprawl/import/gltf/json.h>
#include <sprawl/math/matrix.h>

namespace sprawl::import::gltf {

using double3 = Vec<double, 3>;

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

/// In doubles, so that a long chain of nodes does not drift.
struct Transform {
    std::array<double3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double3 origin{};

    /// `rotation` is a quaternion of any length.
    [[nodiscard]] static Transform from_parts(double3 translation, std::array<double, 4> rotation, double3 scale);
    /// From a column-major 4 by 4 matrix.
    [[nodiscard]] static Transform from_matrix(const std::array<double, 16>& matrix);

    [[nodiscard]] double3 turn(double3 vector) const {
        return axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z;
    }
    [[nodiscard]] float3x3 linear() const { return {{float3(axes[0]), float3(axes[1]), float3(axes[2])}}; }

    /// `inner`, then this.
    [[nodiscard]] Transform operator*(const Transform& inner) const {
        return {{turn(inner.axes[0]), turn(inner.axes[1]), turn(inner.axes[2])}, origin + turn(inner.origin)};
    }
};

inline Transform Transform::from_parts(double3 translation, std::array<double, 4> rotation, double3 scale) {
    const auto [x, y, z, w] = rotation;
    const double norm = x * x + y * y + z * z + w * w;
    const double twice = norm > 0 ? 2 / norm : 0;
    return {{double3{1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)} * scale.x,
             double3{twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)} * scale.y,
             double3{twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)} * scale.z},
            translation};
}

inline Transform Transform::from_matrix(const std::array<double, 16>& matrix) {
    const auto column = [&](std::size_t at) { return double3{matrix[4 * at], matrix[4 * at + 1], matrix[4 * at + 2]}; };
    return {{column(0), column(1), column(2)}, column(3)};
}

/// Where a matrix takes a surface's normal, at any length. It works for a mirroring or a flattening matrix too.
[[nodiscard]] inline float3 turn_normal(const float3x3& matrix, float3 normal) {
    const auto& [x, y, z] = matrix.columns;
    const float3 turned = float3x3{{cross(y, z), cross(z, x), cross(x, y)}} * normal;
    return determinant(matrix) < 0 ? -turned : turned;
}

template <int Lanes>
[[nodiscard]] bool is_finite(Vec<float, Lanes> vector) {
    return !is_nan(vector * 0.0f);
}

}  // namespace sprawl::import::gltf
