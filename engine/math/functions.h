#pragma once

// HLSL's functions, for scalars, vectors and swizzles, on the host and in shaders. A scalar operand spreads over the
// lanes. Operands must agree in type, except that an `int` may join floats or a vector: nothing is silently narrowed.

#include <sprawl/math/packing.h>
#include <sprawl/math/vector.h>

namespace sprawl {

inline constexpr float kPi = 3.14159265358979323846f;

template <class A, class B, class R = math_detail::Common<A, B>>
SL_INTRINSIC("min($R($0), $R($1))")
constexpr R min(const A& a, const B& b) {
    return math_detail::per_lane<R>([](auto x, auto y) { return y < x ? y : x; }, a, b);
}

template <class A, class B, class R = math_detail::Common<A, B>>
SL_INTRINSIC("max($R($0), $R($1))")
constexpr R max(const A& a, const B& b) {
    return math_detail::per_lane<R>([](auto x, auto y) { return x < y ? y : x; }, a, b);
}

template <class A, class B, class C, class R = math_detail::Common<A, B, C>>
SL_INTRINSIC("clamp($R($0), $R($1), $R($2))")
constexpr R clamp(const A& value, const B& low, const C& high) {
    return sprawl::min(sprawl::max(R(value), low), high);
}

template <class A, class R = math_detail::CommonFloat<A>>
SL_INTRINSIC("clamp($0, $T(0), $T(1))")
constexpr R saturate(const A& value) {
    return sprawl::clamp(value, 0, 1);
}

template <class A, class R = math_detail::Common<A>>
constexpr R abs(const A& value)
    requires(math_detail::LaneOf<A>(-1) > 0)
{
    return value;
}

template <class A, class R = math_detail::Common<A>>
SL_INTRINSIC("abs($0)")
constexpr R abs(const A& value) {
    return math_detail::per_lane<R>([](auto x) { return x <= 0 ? 0 - x : x; }, value);
}

/// -1, 0 or 1, in the operand's type.
template <class A, class R = math_detail::Common<A>>
SL_INTRINSIC("sign($0)")
constexpr R sign(const A& value) {
    return math_detail::per_lane<R>([](auto x) { return int{x > 0} - int{x < 0}; }, value);
}

#define SPRAWL_FLOAT_FUNCTION(name, pattern, builtin)                                                 \
    template <class... A, class R = math_detail::CommonFloat<A...>>                                   \
    SL_INTRINSIC(pattern)                                                                             \
    constexpr R name(const A&... operands) {                                                          \
        if constexpr (math_detail::Same<math_detail::LaneOf<R>, float>) {                             \
            return math_detail::per_lane<R>([](auto... x) { return builtin##f(x...); }, operands...); \
        } else {                                                                                      \
            return math_detail::per_lane<R>([](auto... x) { return builtin(x...); }, operands...);    \
        }                                                                                             \
    }

SPRAWL_FLOAT_FUNCTION(floor, "floor($0)", __builtin_floor)
SPRAWL_FLOAT_FUNCTION(ceil, "ceil($0)", __builtin_ceil)
SPRAWL_FLOAT_FUNCTION(trunc, "trunc($0)", __builtin_trunc)
SPRAWL_FLOAT_FUNCTION(round, "roundEven($0)", __builtin_rint)  // Halves go to the even neighbour, unlike std::round.
SPRAWL_FLOAT_FUNCTION(sqrt, "sqrt($0)", __builtin_sqrt)
SPRAWL_FLOAT_FUNCTION(exp, "exp($0)", __builtin_exp)
SPRAWL_FLOAT_FUNCTION(exp2, "exp2($0)", __builtin_exp2)
SPRAWL_FLOAT_FUNCTION(log, "log($0)", __builtin_log)
SPRAWL_FLOAT_FUNCTION(log2, "log2($0)", __builtin_log2)
SPRAWL_FLOAT_FUNCTION(pow, "pow($R($0), $R($1))", __builtin_pow)  // In a shader the base must not be negative.
SPRAWL_FLOAT_FUNCTION(sin, "sin($0)", __builtin_sin)
SPRAWL_FLOAT_FUNCTION(cos, "cos($0)", __builtin_cos)
SPRAWL_FLOAT_FUNCTION(tan, "tan($0)", __builtin_tan)
SPRAWL_FLOAT_FUNCTION(asin, "asin($0)", __builtin_asin)
SPRAWL_FLOAT_FUNCTION(acos, "acos($0)", __builtin_acos)
SPRAWL_FLOAT_FUNCTION(atan, "atan($0)", __builtin_atan)
SPRAWL_FLOAT_FUNCTION(atan2, "atan($R($0), $R($1))", __builtin_atan2)

#undef SPRAWL_FLOAT_FUNCTION

/// `value - floor(value)`.
template <class A, class R = math_detail::CommonFloat<A>>
SL_INTRINSIC("fract($0)")
constexpr R frac(const A& value) {
    return R(value) - sprawl::floor(value);
}

template <class A, class R = math_detail::CommonFloat<A>>
SL_INTRINSIC("inversesqrt($0)")
constexpr R rsqrt(const A& value) {
    return 1 / sprawl::sqrt(value);
}

template <class A, class R = math_detail::CommonFloat<A>>
SL_INTRINSIC("radians($0)")
constexpr R radians(const A& degrees) {
    return R(degrees) * math_detail::LaneOf<R>(3.14159265358979323846 / 180);
}

/// Exactly `a` at 0 and `b` at 1.
template <class A, class B, class C, class R = math_detail::CommonFloat<A, B, C>>
SL_INTRINSIC("mix($R($0), $R($1), $R($2))")
constexpr R lerp(const A& a, const B& b, const C& share) {
    return R(a) * (1 - R(share)) + R(b) * R(share);
}

/// 0 below the edge, 1 from it on.
template <class A, class B, class R = math_detail::CommonFloat<A, B>>
SL_INTRINSIC("step($R($0), $R($1))")
constexpr R step(const A& edge, const B& value) {
    return math_detail::per_lane<R>([](auto limit, auto x) { return x < limit ? 0 : 1; }, edge, value);
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller of the two.
template <class A, class B, class C, class R = math_detail::CommonFloat<A, B, C>>
constexpr R smoothstep(const A& from, const B& to, const C& value) {
    const R share = saturate((R(value) - R(from)) / (R(to) - R(from)));
    return share * share * (3.0f - 2.0f * share);
}

template <math_detail::VectorLike V>
constexpr math_detail::LaneOf<V> sum_lanes(const V& operand) {
    const math_detail::ValueOf<V> value = operand;
    auto sum = value.x + value.y;
    if constexpr (math_detail::Traits<V>::kSize > 2) sum += value.z;
    if constexpr (math_detail::Traits<V>::kSize > 3) sum += value.w;
    return sum;
}

template <math_detail::VectorLike V>
constexpr math_detail::LaneOf<V> min_lane(const V& operand) {
    const math_detail::ValueOf<V> value = operand;
    auto least = sprawl::min(value.x, value.y);
    if constexpr (math_detail::Traits<V>::kSize > 2) least = sprawl::min(least, value.z);
    if constexpr (math_detail::Traits<V>::kSize > 3) least = sprawl::min(least, value.w);
    return least;
}

template <math_detail::VectorLike V>
constexpr math_detail::LaneOf<V> max_lane(const V& operand) {
    const math_detail::ValueOf<V> value = operand;
    auto most = sprawl::max(value.x, value.y);
    if constexpr (math_detail::Traits<V>::kSize > 2) most = sprawl::max(most, value.z);
    if constexpr (math_detail::Traits<V>::kSize > 3) most = sprawl::max(most, value.w);
    return most;
}

template <math_detail::FloatVector V>
SL_INTRINSIC("dot($0, $1)")
constexpr math_detail::LaneOf<V> dot(const V& a, const math_detail::ValueOf<V>& b) {
    return sum_lanes(a * b);
}

SL_INTRINSIC("cross($0, $1)") constexpr float3 cross(float3 a, float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <math_detail::FloatVector V>
SL_INTRINSIC("length($0)")
constexpr math_detail::LaneOf<V> length(const V& value) {
    return sprawl::sqrt(dot(value, value));
}

template <math_detail::FloatVector V>
SL_INTRINSIC("distance($0, $1)")
constexpr math_detail::LaneOf<V> distance(const V& a, const math_detail::ValueOf<V>& b) {
    return length(a - b);
}

/// Not a number for a zero vector.
template <math_detail::FloatVector V>
SL_INTRINSIC("normalize($0)")
constexpr math_detail::ValueOf<V> normalize(const V& value) {
    return value / length(value);
}

template <math_detail::FloatVector V>
SL_INTRINSIC("reflect($0, $1)")
constexpr math_detail::ValueOf<V> reflect(const V& incident, const math_detail::ValueOf<V>& normal) {
    return incident - 2 * dot(incident, normal) * normal;
}

template <math_detail::Floating T>
SL_INTRINSIC("isnan($0)")
constexpr bool is_nan(T value) {
    return __builtin_isnan(value);
}

/// True if any lane is.
template <math_detail::FloatVector V>
SL_INTRINSIC("any(isnan($0))")
constexpr bool is_nan(const V& value) {
    return value != value;  // NOLINT(misc-redundant-expression)
}

}  // namespace sprawl
