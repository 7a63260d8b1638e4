#pragma once

// The vectors of host code and shaders: tightly packed, aligned as one lane, trivially copyable. `float3{}` is zero;
// `float3 v;` is uninitialised, as a float would be.
//
// Every two- and three-lane swizzle reads and writes (`a.zx = b.yy`); of the four-lane ones only the common few exist.
// A swizzle is not a constant expression. Wrap it, as in `float2(v.zw)`, to give it to `auto` or a template parameter,
// or to assign it from a const vector to the same swizzle.

#include <sprawl/math/detail/operators.h>

namespace sprawl {

using uint = unsigned int;
using int64 = __INT64_TYPE__;
using uint64 = __UINT64_TYPE__;

template <class T>
struct Vector<T, 2> : math_detail::Operators<Vector<T, 2>> {
    union {
        struct {
            T x, y;
        };
        T lanes[2];
        SPRAWL_SWIZZLES(2)
        SPRAWL_SWIZZLE(xyxy, 4, 0, 1, 0, 1)
        SPRAWL_SWIZZLE(xxyy, 4, 0, 0, 1, 1)
    };

    Vector() = default;
    constexpr explicit Vector(T all) : x(all), y(all) {}
    constexpr Vector(T first, T second) : x(first), y(second) {}

    template <math_detail::OtherLanes<T, 2> Other>
    constexpr explicit Vector(const Other& other)
        : Vector(math_detail::per_lane<Vector>([](T lane) { return lane; }, other)) {}
};

template <class T>
struct Vector<T, 3> : math_detail::Operators<Vector<T, 3>> {
    union {
        struct {
            T x, y, z;
        };
        T lanes[3];
        SPRAWL_SWIZZLES(3)
    };

    Vector() = default;
    constexpr explicit Vector(T all) : x(all), y(all), z(all) {}
    constexpr Vector(T first, T second, T third) : x(first), y(second), z(third) {}
    constexpr Vector(Vector<T, 2> front, T last) : x(front.x), y(front.y), z(last) {}
    constexpr Vector(T first, Vector<T, 2> back) : x(first), y(back.x), z(back.y) {}

    template <math_detail::OtherLanes<T, 3> Other>
    constexpr explicit Vector(const Other& other)
        : Vector(math_detail::per_lane<Vector>([](T lane) { return lane; }, other)) {}
};

template <class T>
struct Vector<T, 4> : math_detail::Operators<Vector<T, 4>> {
    union {
        struct {
            T x, y, z, w;
        };
        T lanes[4];
        SPRAWL_SWIZZLES(4)
        SPRAWL_SWIZZLE(xyxy, 4, 0, 1, 0, 1)
        SPRAWL_SWIZZLE(xxyy, 4, 0, 0, 1, 1)
        SPRAWL_SWIZZLE(zwzw, 4, 2, 3, 2, 3)
        SPRAWL_SWIZZLE(zwxy, 4, 2, 3, 0, 1)
        SPRAWL_SWIZZLE(yzwx, 4, 1, 2, 3, 0)
        SPRAWL_SWIZZLE(zyxw, 4, 2, 1, 0, 3)
        SPRAWL_SWIZZLE(wzyx, 4, 3, 2, 1, 0)
    };

    Vector() = default;
    constexpr explicit Vector(T all) : x(all), y(all), z(all), w(all) {}
    constexpr Vector(T first, T second, T third, T fourth) : x(first), y(second), z(third), w(fourth) {}
    constexpr Vector(Vector<T, 3> front, T last) : x(front.x), y(front.y), z(front.z), w(last) {}
    constexpr Vector(T first, Vector<T, 3> back) : x(first), y(back.x), z(back.y), w(back.z) {}
    constexpr Vector(Vector<T, 2> front, Vector<T, 2> back) : x(front.x), y(front.y), z(back.x), w(back.y) {}
    constexpr Vector(Vector<T, 2> front, T third, T fourth) : x(front.x), y(front.y), z(third), w(fourth) {}

    template <math_detail::OtherLanes<T, 4> Other>
    constexpr explicit Vector(const Other& other)
        : Vector(math_detail::per_lane<Vector>([](T lane) { return lane; }, other)) {}
};

using float2 = Vector<float, 2>;
using float3 = Vector<float, 3>;
using float4 = Vector<float, 4>;
using int2 = Vector<int, 2>;
using int3 = Vector<int, 3>;
using int4 = Vector<int, 4>;
using uint2 = Vector<uint, 2>;
using uint3 = Vector<uint, 3>;
using uint4 = Vector<uint, 4>;

}  // namespace sprawl
