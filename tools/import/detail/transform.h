#pragma once

#include <sprawl/math/functions.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <array>

namespace sprawl::import {

using double3 = Vec<double, 3>;

[[nodiscard]] inline Metres3 metres_of(double3 point) { return {point.x, point.y, point.z}; }

template <int Lanes>
[[nodiscard]] bool is_finite(Vec<float, Lanes> vector) {
    return !is_nan(vector * 0.0f);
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

struct Decomposed {
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};
    bool is_exact = false;  ///< Not if the matrix shears or flattens.
};

[[nodiscard]] inline Decomposed decompose(const float3x3& matrix) {
    constexpr float kMostSkew = 1e-4f;
    float3 scale{length(matrix.columns[0]), length(matrix.columns[1]), length(matrix.columns[2])};
    if (!(min_lane(scale) > 0) || !is_finite(scale)) return {};
    float3x3 rotation{{matrix.columns[0] / scale.x, matrix.columns[1] / scale.y, matrix.columns[2] / scale.z}};
    auto& [x, y, z] = rotation.columns;
    const float skew = max_lane(abs(float3{dot(x, y), dot(y, z), dot(z, x)}));
    if (determinant(rotation) < 0) {
        x = -x;
        scale.x = -scale.x;
    }
    return {Quat::from_matrix(rotation), scale, skew <= kMostSkew};
}

}  // namespace sprawl::import
