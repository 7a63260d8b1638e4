#pragma once

// Column-major matrices that act on column vectors: `(a * b) * v` applies `b` first. `float4x4{}` is all zeros.

#include <sprawl/math/functions.h>

namespace sprawl {

/// matrix_algebra.h has the other sizes and operators.
template <class T, int Rows, int Columns>
struct Mat {
    Vec<T, Rows> columns[Columns];

    static constexpr Mat identity()
        requires(Rows == Columns)
    {
        Mat result{};
        for (int index = 0; index < Rows; ++index) result.columns[index][index] = T(1);
        return result;
    }

    /// HLSL's `m._m12` is `m.element<1, 2>()`.
    template <int Row, int Column>
        requires(Row >= 0 && Row < Rows && Column >= 0 && Column < Columns)
    constexpr T& element() {
        return columns[Column][Row];
    }
    template <int Row, int Column>
        requires(Row >= 0 && Row < Rows && Column >= 0 && Column < Columns)
    constexpr T element() const {
        return columns[Column][Row];
    }

    /// HLSL's `m._m00_m12` is `m.elements<0, 0, 1, 2>()`.
    template <int Row, int Column, int... Rest>
    constexpr auto elements() const {
        if constexpr (sizeof...(Rest) == 0) {
            return element<Row, Column>();
        } else {
            return Vec<T, 1 + sizeof...(Rest) / 2>(element<Row, Column>(), elements<Rest...>());
        }
    }

    constexpr Vec<T, Columns> row(int index) const {
        Vec<T, Columns> result{};
        for (int column = 0; column < Columns; ++column) result[column] = columns[column][index];
        return result;
    }
};

using float3x3 = Mat<float, 3, 3>;
using float4x4 = Mat<float, 4, 4>;

constexpr float3 operator*(const float3x3& m, float3 v) {
    return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z;
}

constexpr float4 operator*(const float4x4& m, float4 v) {
    return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z + m.columns[3] * v.w;
}

constexpr float3x3 operator*(const float3x3& a, const float3x3& b) {
    return {{a * b.columns[0], a * b.columns[1], a * b.columns[2]}};
}

constexpr float4x4 operator*(const float4x4& a, const float4x4& b) {
    return {{a * b.columns[0], a * b.columns[1], a * b.columns[2], a * b.columns[3]}};
}

constexpr float3x3 transpose(const float3x3& m) {
    const float3 a = m.columns[0], b = m.columns[1], c = m.columns[2];
    return {{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
}

constexpr float4x4 transpose(const float4x4& m) {
    const float4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
    return {{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

constexpr float determinant(const float3x3& m) { return dot(m.columns[0], cross(m.columns[1], m.columns[2])); }

/// The inverse of a singular matrix is not finite.
constexpr float3x3 inverse(const float3x3& m) {
    const float3 a = m.columns[0], b = m.columns[1], c = m.columns[2];
    const float scale = 1.0f / determinant(m);
    return transpose(float3x3{{cross(b, c) * scale, cross(c, a) * scale, cross(a, b) * scale}});
}

constexpr float4x4 inverse(const float4x4& m) {
    // Laplace expansion by the 2x2 minors of the first two and the last two columns.
    const float4 p = m.columns[0], q = m.columns[1], r = m.columns[2], s = m.columns[3];
    const float3 a{p.x, p.y, p.z}, b{q.x, q.y, q.z}, c{r.x, r.y, r.z}, d{s.x, s.y, s.z};
    const float3 front = cross(a, b), back = cross(c, d);
    const float3 front_w = a * q.w - b * p.w, back_w = c * s.w - d * r.w;
    const float scale = 1.0f / (dot(front, back_w) + dot(back, front_w));
    return transpose(float4x4{{float4(cross(b, back_w) + back * q.w, -dot(b, back)) * scale,
                               float4(cross(back_w, a) - back * p.w, dot(a, back)) * scale,
                               float4(cross(d, front_w) + front * s.w, -dot(d, front)) * scale,
                               float4(cross(front_w, c) - front * r.w, dot(c, front)) * scale}});
}

}  // namespace sprawl
