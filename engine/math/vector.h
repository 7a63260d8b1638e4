#pragma once

// The vectors of host code and shaders: tightly packed, aligned as one lane, trivially copyable. `float3{}` is zero;
// `float3 v;` is uninitialised, as a float would be.
//
// Every swizzle of x, y, z and w reads, and writes if its lanes differ (`a.zx = b.yy`). Colours have the usual few.
// A swizzle is not a constant expression. Wrap it, as in `float2(v.zw)`, to give it to `auto` or a template parameter,
// or to assign it from a const vector to the same swizzle.

#include <sprawl/math/detail/operators.h>

namespace sprawl {

using uint = unsigned int;
using int64 = __INT64_TYPE__;
using uint64 = __UINT64_TYPE__;

template <class T>
struct Vec<T, 2> : math_detail::Operators<Vec<T, 2>> {
    union {
        struct {
            T x, y;
        };
        struct {
            T r, g;
        };
        T lanes[2];
        SPRAWL_SWIZZLES(2)
    };

    Vec() = default;
    constexpr explicit Vec(T all) : x(all), y(all) {}
    constexpr Vec(T first, T second) : x(first), y(second) {}

    template <math_detail::OtherLanes<T, 2> Other>
    constexpr explicit Vec(const Other& other) : Vec(math_detail::per_lane<Vec>([](T lane) { return lane; }, other)) {}
};

template <class T>
struct Vec<T, 3> : math_detail::Operators<Vec<T, 3>> {
    union {
        struct {
            T x, y, z;
        };
        struct {
            T r, g, b;
        };
        T lanes[3];
        SPRAWL_SWIZZLES(3)
        SPRAWL_SWIZZLE(rg, 2, 0, 1)
        SPRAWL_SWIZZLE(rgb, 3, 0, 1, 2)
        SPRAWL_SWIZZLE(bgr, 3, 2, 1, 0)
    };

    Vec() = default;
    constexpr explicit Vec(T all) : x(all), y(all), z(all) {}
    constexpr Vec(T first, T second, T third) : x(first), y(second), z(third) {}
    constexpr Vec(Vec<T, 2> front, T last) : x(front.x), y(front.y), z(last) {}
    constexpr Vec(T first, Vec<T, 2> back) : x(first), y(back.x), z(back.y) {}

    template <math_detail::OtherLanes<T, 3> Other>
    constexpr explicit Vec(const Other& other) : Vec(math_detail::per_lane<Vec>([](T lane) { return lane; }, other)) {}
};

template <class T>
struct Vec<T, 4> : math_detail::Operators<Vec<T, 4>> {
    union {
        struct {
            T x, y, z, w;
        };
        struct {
            T r, g, b, a;
        };
        T lanes[4];
        SPRAWL_SWIZZLES(4)
        SPRAWL_SWIZZLE(rg, 2, 0, 1)
        SPRAWL_SWIZZLE(ba, 2, 2, 3)
        SPRAWL_SWIZZLE(rgb, 3, 0, 1, 2)
        SPRAWL_SWIZZLE(bgr, 3, 2, 1, 0)
        SPRAWL_FOUR_LANES(rgba, 00123)
        SPRAWL_FOUR_LANES(bgra, 02103)
    };

    Vec() = default;
    constexpr explicit Vec(T all) : x(all), y(all), z(all), w(all) {}
    constexpr Vec(T first, T second, T third, T fourth) : x(first), y(second), z(third), w(fourth) {}
    constexpr Vec(Vec<T, 3> front, T last) : x(front.x), y(front.y), z(front.z), w(last) {}
    constexpr Vec(T first, Vec<T, 3> back) : x(first), y(back.x), z(back.y), w(back.z) {}
    constexpr Vec(Vec<T, 2> front, Vec<T, 2> back) : x(front.x), y(front.y), z(back.x), w(back.y) {}
    constexpr Vec(Vec<T, 2> front, T third, T fourth) : x(front.x), y(front.y), z(third), w(fourth) {}
    constexpr Vec(T first, Vec<T, 2> middle, T fourth) : x(first), y(middle.x), z(middle.y), w(fourth) {}
    constexpr Vec(T first, T second, Vec<T, 2> back) : x(first), y(second), z(back.x), w(back.y) {}

    template <math_detail::OtherLanes<T, 4> Other>
    constexpr explicit Vec(const Other& other) : Vec(math_detail::per_lane<Vec>([](T lane) { return lane; }, other)) {}
};

using float2 = Vec<float, 2>;
using float3 = Vec<float, 3>;
using float4 = Vec<float, 4>;
using int2 = Vec<int, 2>;
using int3 = Vec<int, 3>;
using int4 = Vec<int, 4>;
using uint2 = Vec<uint, 2>;
using uint3 = Vec<uint, 3>;
using uint4 = Vec<uint, 4>;

}  // namespace sprawl
