#pragma once

// The rest of HLSL's functions, which few files need: lane-wise comparisons, and those that functions.h leaves out.

#include <sprawl/math/functions.h>

namespace sprawl {

using bool2 = Vec<bool, 2>;
using bool3 = Vec<bool, 3>;
using bool4 = Vec<bool, 4>;

namespace math_detail {

/// A scalar or vector of the shape of `T`.
template <class Lane, class T>
using Like = typename WithLane<Lane, ValueOf<T>>::Type;

/// As per_lane(), but the operands keep their own lanes' type.
template <class Result, class Function, class... Operands>
constexpr Result across_types(Function function, const Operands&... operands) {
    if constexpr (VectorLike<Result>) {
        Result result{};
        for (int index = 0; index < Traits<Result>::kSize; ++index)
            result[index] = LaneOf<Result>(function(lane<LaneOf<Operands>>(operands, index)...));
        return result;
    } else {
        return Result(function(operands...));
    }
}

}  // namespace math_detail

// `==` and `!=` compare whole vectors, so their lane-wise forms are functions.
#define SPRAWL_COMPARISON(name, glsl, op)                                                \
    namespace math_detail {                                                              \
    template <class V>                                                                   \
    SL_INTRINSIC(#glsl "($0, $1)")                                                       \
    constexpr Like<bool, V> glsl(V a, V b) {                                             \
        return across_types<Like<bool, V>>([](auto x, auto y) { return x op y; }, a, b); \
    }                                                                                    \
    }                                                                                    \
    template <class A, class B, math_detail::VectorLike V = math_detail::Common<A, B>>   \
    constexpr math_detail::Like<bool, V> name(const A& a, const B& b) {                  \
        return math_detail::glsl(V(a), V(b));                                            \
    }
SPRAWL_COMPARISON(operator<, lessThan, <)
SPRAWL_COMPARISON(operator<=, lessThanEqual, <=)
SPRAWL_COMPARISON(operator>, greaterThan, >)
SPRAWL_COMPARISON(operator>=, greaterThanEqual, >=)
SPRAWL_COMPARISON(equal_lanes, equal, ==)
SPRAWL_COMPARISON(unequal_lanes, notEqual, !=)
#undef SPRAWL_COMPARISON

template <int N>
SL_INTRINSIC("not($0)")
constexpr Vec<bool, N> operator!(Vec<bool, N> flags) {
    return math_detail::per_lane<Vec<bool, N>>([](bool flag) { return !flag; }, flags);
}

/// Whether any lane is not zero.
template <class A, class V = math_detail::ValueOf<A>>
constexpr bool any(const A& value) {
    return V(value) != V(0);
}

template <class A, class V = math_detail::ValueOf<A>>
constexpr bool all(const A& value) {
    using Flags = math_detail::Like<bool, A>;
    return Flags(V(value)) == Flags(true);
}

/// `condition ? a : b` for each lane. Both sides are evaluated.
template <int N, class A, class B,
          class R = math_detail::Common<Vec<math_detail::LaneOf<math_detail::Common<A, B>>, N>, A, B>>
SL_INTRINSIC("mix($R($2), $R($1), $0)")
constexpr R select(Vec<bool, N> condition, const A& a, const B& b) {
    return math_detail::across_types<R>([](bool flag, auto x, auto y) { return flag ? x : y; }, condition, R(a), R(b));
}

template <class A, class B, class R = math_detail::Common<A, B>>
constexpr R select(bool condition, const A& a, const B& b) {
    return condition ? R(a) : R(b);
}

#define SPRAWL_HYPERBOLIC(name)                                                                     \
    template <class A, class R = math_detail::CommonFloat<A>>                                       \
    SL_INTRINSIC(#name "($0)")                                                                      \
    R name(const A& value) {                                                                        \
        return math_detail::per_lane<R>([](auto x) { return __builtin_##name(double(x)); }, value); \
    }
SPRAWL_HYPERBOLIC(sinh)
SPRAWL_HYPERBOLIC(cosh)
SPRAWL_HYPERBOLIC(tanh)
#undef SPRAWL_HYPERBOLIC

template <class A, class R = math_detail::CommonFloat<A>>
constexpr R degrees(const A& angle) {
    return R(angle) * math_detail::LaneOf<R>(180 / 3.14159265358979323846);
}

template <class A, class R = math_detail::CommonFloat<A>>
R log10(const A& value) {
    return sprawl::log2(value) * math_detail::LaneOf<R>(0.30102999566398120);
}

template <class A, class R = math_detail::CommonFloat<A>>
constexpr R rcp(const A& value) {
    return R(1) / R(value);
}

/// `a * b + c`, which a GPU may or may not round only once.
template <class A, class B, class C, class R = math_detail::Common<A, B, C>>
constexpr R mad(const A& a, const B& b, const C& c) {
    return R(a) * R(b) + R(c);
}

/// Has the sign of `a`.
template <class A, class B, class R = math_detail::CommonFloat<A, B>>
R fmod(const A& a, const B& b) {
    return R(a) - R(b) * sprawl::trunc(R(a) / R(b));
}

/// Gives the fraction. Both parts have the sign of `value`.
template <class R>
R modf(math_detail::CommonFloat<R> value, R& whole) {
    whole = sprawl::trunc(value);
    return value - whole;
}

template <class R>
void sincos(math_detail::CommonFloat<R> angle, R& sine, R& cosine) {
    sine = sprawl::sin(angle);
    cosine = sprawl::cos(angle);
}

template <class A, class B, class R = math_detail::CommonFloat<A, B>>
R ldexp(const A& value, const B& exponent) {
    return R(value) * sprawl::exp2(R(exponent));
}

/// Gives the mantissa, from 0.5 up to 1 in size. Zero, and what is too small to be normal, gives zero for both.
template <math_detail::MadeOf<float> R>
constexpr R frexp(math_detail::ValueOf<R> value, R& exponent) {
    using Bits = math_detail::Like<uint, R>;
    const Bits biased = asuint(value) >> 23u & 0xffu;
    const R is_normal = R(sprawl::min(biased, 1u));
    exponent = (R(biased) - 126.0f) * is_normal;
    return asfloat((asuint(value) & 0x807fffffu) | 0x3f000000u) * is_normal;
}

/// Zero for a total internal reflection. `ratio` is the index that the ray leaves over the one that it enters.
template <math_detail::FloatVector V>
SL_INTRINSIC("refract($0, $1, $2)")
math_detail::ValueOf<V> refract(const V& incident, const math_detail::ValueOf<V>& normal,
                                math_detail::LaneOf<V> ratio) {
    const auto cosine = dot(incident, normal);
    const auto squared = 1 - ratio * ratio * (1 - cosine * cosine);
    if (squared < 0) return math_detail::ValueOf<V>(0);
    return incident * ratio - normal * (ratio * cosine + sprawl::sqrt(squared));
}

template <math_detail::FloatVector V, class R = math_detail::ValueOf<V>>
constexpr R faceforward(const V& normal, const math_detail::ValueOf<V>& incident,
                        const math_detail::ValueOf<V>& reference) {
    return dot(reference, incident) < 0 ? R(normal) : -R(normal);
}

template <math_detail::VectorLike V>
    requires math_detail::Integer<math_detail::LaneOf<V>>
constexpr math_detail::LaneOf<V> dot(const V& a, const math_detail::ValueOf<V>& b) {
    return sum_lanes(a * b);
}

template <math_detail::Floating T>
constexpr T length(T value) {
    return sprawl::abs(value);
}

template <math_detail::Floating T>
constexpr T distance(T a, math_detail::LaneOf<T> b) {
    return sprawl::abs(a - b);
}

/// The ambient, diffuse and specular terms of Blinn and Phong, and 1.
inline float4 lit(float n_dot_l, float n_dot_h, float shininess) {
    return {1, max(n_dot_l, 0), n_dot_l > 0 && n_dot_h > 0 ? sprawl::pow(n_dot_h, shininess) : 0, 1};
}

constexpr float4 dst(float4 a, float4 b) { return {1, a.y * b.y, a.z, b.w}; }

#define SPRAWL_LANE_FUNCTION(name, Operand, Lane, pattern, result)                                             \
    template <math_detail::MadeOf<Operand> A, class R = math_detail::Like<Lane, A>>                            \
    SL_INTRINSIC(pattern)                                                                                      \
    constexpr R name(const A& value) {                                                                         \
        return math_detail::across_types<R>([](Operand x) { return result; }, math_detail::ValueOf<A>(value)); \
    }
SPRAWL_LANE_FUNCTION(isnan, float, bool, "isnan($0)", __builtin_isnan(x))
SPRAWL_LANE_FUNCTION(isinf, float, bool, "isinf($0)", __builtin_isinf(x))
SPRAWL_LANE_FUNCTION(asint, float, int, "floatBitsToInt($0)", __builtin_bit_cast(int, x))
SPRAWL_LANE_FUNCTION(asint, uint, int, "$R($0)", x)
SPRAWL_LANE_FUNCTION(asuint, int, uint, "$R($0)", x)
SPRAWL_LANE_FUNCTION(asfloat, int, float, "intBitsToFloat($0)", __builtin_bit_cast(float, x))
SPRAWL_LANE_FUNCTION(countbits, uint, uint, "$T(bitCount($0))", count_bits(x))
SPRAWL_LANE_FUNCTION(firstbitlow, uint, uint, "$T(findLSB($0))", first_bit_low(x))
SPRAWL_LANE_FUNCTION(firstbithigh, uint, uint, "$T(findMSB($0))", first_bit_high(x))
SPRAWL_LANE_FUNCTION(firstbithigh, int, int, "findMSB($0)", first_bit_high(uint(x < 0 ? ~x : x)))
SPRAWL_LANE_FUNCTION(reversebits, uint, uint, "bitfieldReverse($0)", __builtin_bitreverse32(x))
#undef SPRAWL_LANE_FUNCTION

template <math_detail::MadeOf<float> A>
constexpr math_detail::Like<bool, A> isfinite(const A& value) {
    return (asuint(value) & 0x7f800000u) < 0x7f800000u;
}

/// A half in the low 16 bits.
inline uint f32tof16(float value) { return pack_half2({value, 0.0f}); }
inline float f16tof32(uint bits) { return unpack_half2(bits).x; }

template <math_detail::FloatVector V>
math_detail::Like<uint, V> f32tof16(const V& value) {
    math_detail::Like<uint, V> bits{};
    for (int lane = 0; lane < math_detail::Traits<V>::kSize; ++lane)
        bits[lane] = f32tof16(math_detail::ValueOf<V>(value)[lane]);
    return bits;
}

template <math_detail::VectorLike V>
math_detail::Like<float, V> f16tof32(const V& bits) {
    math_detail::Like<float, V> value{};
    for (int lane = 0; lane < math_detail::Traits<V>::kSize; ++lane)
        value[lane] = f16tof32(math_detail::ValueOf<V>(bits)[lane]);
    return value;
}

}  // namespace sprawl
