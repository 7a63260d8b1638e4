#pragma once

// Type rules behind the vector functions. Written out because shaders include no standard header.

/// Makes a function an intrinsic: the translator emits `pattern` in place of a call and never reads the body.
/// $0, $1, ... are the arguments, the object first; $T is the result's type, and $R($0) converts an argument to it.
/// For textures, $H0 is the descriptor, $S joins it to the sampler $1, and $W2 widens a texel to four channels.
#ifdef SPRAWL_SHADERC
#define SL_INTRINSIC(pattern) [[clang::annotate("sl.intrinsic:" pattern)]]
#else
#define SL_INTRINSIC(pattern)
#endif

namespace sprawl {
template <class T, int N>
struct Vec;
}

namespace sprawl::math_detail {

template <class T, class U>
concept Same = __is_same(T, U);

template <class T>
concept Floating = Same<T, float> || Same<T, double> || Same<T, _Float16>;

template <class T>
concept Integer = __is_integral(T);

template <class T>
concept Scalar = Floating<T> || Integer<T>;

/// A scalar that may stand for every lane of a vector of `Lane`. `int2 * 0.5f` is refused rather than truncated.
template <class T, class Lane>
concept ScalarFor = Integer<T> || (Floating<T> && Floating<Lane>) || (__is_enum(T) && requires(T value) { +value; });

template <class Value, int... Lanes>
class Swizzle;

template <class Value, int kLanes>
class FourLanes;

template <class T>
struct Traits {};

template <Scalar T>
struct Traits<T> {
    using Value = T;
    using Lane = T;
    static constexpr int kSize = 1;
};

template <class T, int N>
struct Traits<Vec<T, N>> {
    using Value = Vec<T, N>;
    using Lane = T;
    static constexpr int kSize = N;
};

template <class Value, int... Lanes>
struct Traits<Swizzle<Value, Lanes...>> : Traits<Value> {};

template <class Value, int kLanes>
struct Traits<FourLanes<Value, kLanes>> : Traits<Value> {};

/// The scalar or vector that a scalar, vector or swizzle reads as.
template <class T>
using ValueOf = typename Traits<T>::Value;

template <class T>
using LaneOf = typename Traits<T>::Lane;

template <class T>
concept VectorLike = Traits<T>::kSize > 1;

template <class T>
concept FloatVector = VectorLike<T> && Floating<LaneOf<T>>;

/// A vector of `N` lanes of another type than `Lane`.
template <class T, class Lane, int N>
concept OtherLanes = Traits<T>::kSize == N && !Same<LaneOf<T>, Lane>;

template <class Narrow, class Wide>
concept WidensTo = Same<Narrow, LaneOf<Wide>> || (Same<Narrow, int> && (Floating<LaneOf<Wide>> || VectorLike<Wide>));

template <class... Values>
struct Join {};

template <class A>
struct Join<A> {
    using Type = A;
};

template <class A, class B, class... Rest>
    requires(Same<A, B> || WidensTo<B, A>)
struct Join<A, B, Rest...> : Join<A, Rest...> {};

template <class A, class B, class... Rest>
    requires(!Same<A, B> && WidensTo<A, B>)
struct Join<A, B, Rest...> : Join<B, Rest...> {};

/// The result of a lane-wise function. Scalars spread over vectors, and an `int` joins floats; nothing is narrowed.
template <class... Operands>
using Common = typename Join<ValueOf<Operands>...>::Type;

template <class... Operands>
    requires Floating<LaneOf<Common<Operands...>>>
using CommonFloat = Common<Operands...>;

template <class Lane, class T>
constexpr Lane lane(const T& operand, [[maybe_unused]] int index) {
    if constexpr (VectorLike<T>) {
        return static_cast<Lane>(ValueOf<T>(operand)[index]);
    } else {
        return static_cast<Lane>(operand);
    }
}

/// Calls `function` once for each lane of `Result`.
template <class Result, class Function, class... Operands>
constexpr Result per_lane(Function function, const Operands&... operands) {
    using Lane = LaneOf<Result>;
    const auto at = [&](int index) { return static_cast<Lane>(function(lane<Lane>(operands, index)...)); };
    if constexpr (Traits<Result>::kSize == 1) {
        return at(0);
    } else if constexpr (Traits<Result>::kSize == 2) {
        return {at(0), at(1)};
    } else if constexpr (Traits<Result>::kSize == 3) {
        return {at(0), at(1), at(2)};
    } else {
        return {at(0), at(1), at(2), at(3)};
    }
}

}  // namespace sprawl::math_detail
