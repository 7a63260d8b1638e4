#pragma once

// Matrices of every size from 2x2 to 4x4, named as in HLSL: a float3x4 has three rows and four columns. `*` between
// matrices and vectors is the algebraic product, which HLSL calls mul().

#include <sprawl/math/half.h>
#include <sprawl/math/matrix.h>

namespace sprawl {

#define SPRAWL_MATRICES(lane, rows)            \
    using lane##rows##x2 = Mat<lane, rows, 2>; \
    using lane##rows##x3 = Mat<lane, rows, 3>; \
    using lane##rows##x4 = Mat<lane, rows, 4>;
SPRAWL_MATRICES(float, 2)
SPRAWL_MATRICES(float, 3)
SPRAWL_MATRICES(float, 4)
SPRAWL_MATRICES(half, 2)
SPRAWL_MATRICES(half, 3)
SPRAWL_MATRICES(half, 4)
#undef SPRAWL_MATRICES

#define SPRAWL_BY_COLUMN(op, Operand, part)                                                       \
    template <class T, int R, int C>                                                              \
    constexpr Mat<T, R, C> operator op(Mat<T, R, C> a, Operand b) {                               \
        for (int column = 0; column < C; ++column) a.columns[column] = a.columns[column] op part; \
        return a;                                                                                 \
    }                                                                                             \
    template <class T, int R, int C>                                                              \
    constexpr void operator op## = (Mat<T, R, C> & a, Operand b) {                                \
        a = a op b;                                                                               \
    }
#define SPRAWL_MATRIX Mat<T, R, C>
SPRAWL_BY_COLUMN(+, SPRAWL_MATRIX, b.columns[column])
SPRAWL_BY_COLUMN(-, SPRAWL_MATRIX, b.columns[column])
SPRAWL_BY_COLUMN(*, math_detail::LaneOf<T>, b)
SPRAWL_BY_COLUMN(/, math_detail::LaneOf<T>, b)
#undef SPRAWL_MATRIX
#undef SPRAWL_BY_COLUMN

template <class T, int R, int C>
constexpr Mat<T, R, C> operator*(math_detail::LaneOf<T> scale, const Mat<T, R, C>& m) {
    return m * scale;
}

template <class T, int R, int C>
constexpr Mat<T, R, C> operator-(const Mat<T, R, C>& m) {
    return m * T(-1);
}

template <class T, int R, int C>
constexpr bool operator==(const Mat<T, R, C>& a, const Mat<T, R, C>& b) {
    for (int column = 0; column < C; ++column) {
        if (a.columns[column] != b.columns[column]) return false;
    }
    return true;
}

template <class T, int R, int C>
constexpr Vec<T, R> operator*(const Mat<T, R, C>& m, math_detail::ValueOf<Vec<T, C>> column) {
    Vec<T, R> sum = m.columns[0] * column.x;
    for (int index = 1; index < C; ++index) sum += m.columns[index] * column[index];
    return sum;
}

template <class T, int R, int C>
constexpr Vec<T, C> operator*(math_detail::ValueOf<Vec<T, R>> row, const Mat<T, R, C>& m) {
    Vec<T, C> result{};
    for (int index = 0; index < C; ++index) result[index] = dot(row, m.columns[index]);
    return result;
}

template <class T, int R, int Inner, int C>
constexpr Mat<T, R, C> operator*(const Mat<T, R, Inner>& a, const Mat<T, Inner, C>& b) {
    Mat<T, R, C> product{};
    for (int column = 0; column < C; ++column) product.columns[column] = a * b.columns[column];
    return product;
}

template <class T, int R, int C>
constexpr void operator*=(Mat<T, R, C>& a, Mat<T, C, C> b) {
    a = a * b;
}

/// Of two vectors it is the dot product.
template <class A, class B>
constexpr auto mul(const A& a, const B& b) {
    if constexpr (math_detail::VectorLike<A> && math_detail::VectorLike<B>) {
        return dot(a, b);
    } else {
        return a * b;
    }
}

template <class T, int R, int C>
constexpr Mat<T, C, R> transpose(const Mat<T, R, C>& m) {
    Mat<T, C, R> result{};
    for (int index = 0; index < R; ++index) result.columns[index] = m.row(index);
    return result;
}

/// Expands along the first row.
template <class T, int N>
constexpr T determinant(const Mat<T, N, N>& m) {
    if constexpr (N == 2) {
        return m.columns[0].x * m.columns[1].y - m.columns[1].x * m.columns[0].y;
    } else {
        T sum = 0;
        for (int skipped = 0; skipped < N; ++skipped) {
            Mat<T, N - 1, N - 1> rest{};
            for (int column = 0; column < N - 1; ++column) {
                for (int row = 0; row < N - 1; ++row)
                    rest.columns[column][row] = m.columns[column < skipped ? column : column + 1][row + 1];
            }
            sum += m.columns[skipped].x * determinant(rest) * T(1 - 2 * (skipped & 1));
        }
        return sum;
    }
}

template <class T>
constexpr Mat<T, 2, 2> inverse(const Mat<T, 2, 2>& m) {
    const Vec<T, 2> a = m.columns[0], b = m.columns[1];
    return Mat<T, 2, 2>{{{b.y, -a.y}, {-b.x, a.x}}} / determinant(m);
}

/// The upper left of a matrix, as HLSL's `(float3x3)m`.
template <int Rows, int Columns, class T, int R, int C>
    requires(Rows <= R && Columns <= C)
constexpr Mat<T, Rows, Columns> truncated(const Mat<T, R, C>& m) {
    Mat<T, Rows, Columns> result{};
    for (int column = 0; column < Columns; ++column) {
        for (int row = 0; row < Rows; ++row) result.columns[column][row] = m.columns[column][row];
    }
    return result;
}

}  // namespace sprawl
