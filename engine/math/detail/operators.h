#pragma once

#include <sprawl/math/detail/swizzle.h>

namespace sprawl::math_detail {

#define SPRAWL_VECTOR_OPERATOR(op)                                 \
    friend constexpr V operator op(V a, V b) {                     \
        return per_lane<V>([](T x, T y) { return x op y; }, a, b); \
    }                                                              \
    template <ScalarFor<T> S>                                      \
    friend constexpr V operator op(V a, S b) {                     \
        return a op V(static_cast<T>(b));                          \
    }                                                              \
    template <ScalarFor<T> S>                                      \
    friend constexpr V operator op(S a, V b) {                     \
        return V(static_cast<T>(a)) op b;                          \
    }                                                              \
    template <class B>                                             \
    friend constexpr V& operator op## = (V & a, const B& b) {      \
        return a = a op b;                                         \
    }

/// The operators of a vector. As hidden friends they also take swizzles, and cost other types' look-ups nothing.
/// The translator maps every operator declared in this namespace to the target language's own.
template <class V, class T = LaneOf<V>>
struct Operators {
    SPRAWL_VECTOR_OPERATOR(+)
    SPRAWL_VECTOR_OPERATOR(-)
    SPRAWL_VECTOR_OPERATOR(*)
    SPRAWL_VECTOR_OPERATOR(/)
    SPRAWL_VECTOR_OPERATOR(%)
    SPRAWL_VECTOR_OPERATOR(&)
    SPRAWL_VECTOR_OPERATOR(|)
    SPRAWL_VECTOR_OPERATOR(^)
    SPRAWL_VECTOR_OPERATOR(<<)
    SPRAWL_VECTOR_OPERATOR(>>)

    friend constexpr V operator+(V a) { return a; }

    friend constexpr V operator-(V a) {
        return per_lane<V>([](T x) { return -x; }, a);
    }

    friend constexpr V operator~(V a) {
        return per_lane<V>([](T x) { return ~x; }, a);
    }

    friend constexpr bool operator==(V a, V b) {
        for (int index = 0; index < Traits<V>::kSize; ++index) {
            if (a[index] != b[index]) return false;
        }
        return true;
    }

    constexpr T& operator[](int index) { return select(static_cast<V&>(*this), index); }
    constexpr const T& operator[](int index) const { return select(static_cast<const V&>(*this), index); }

private:
    template <class Self>
    static constexpr auto& select(Self& self, int index) {
        if !consteval {
            return *(self.lanes + index);
        }
        if constexpr (Traits<V>::kSize > 3) {
            if (index == 3) return self.w;
        }
        if constexpr (Traits<V>::kSize > 2) {
            if (index == 2) return self.z;
        }
        return index == 1 ? self.y : self.x;
    }
};

#define SPRAWL_SWIZZLE_OPERATOR(op)                               \
    template <class V, int... Lanes, class B>                     \
    void operator op## = (Swizzle<V, Lanes...> & a, const B& b) { \
        a = V(a) op b;                                            \
    }                                                             \
    template <class V, int kLanes, class B>                       \
    void operator op## = (FourLanes<V, kLanes> & a, const B& b) { \
        a = V(a) op b;                                            \
    }

SPRAWL_SWIZZLE_OPERATOR(+)
SPRAWL_SWIZZLE_OPERATOR(-)
SPRAWL_SWIZZLE_OPERATOR(*)
SPRAWL_SWIZZLE_OPERATOR(/)
SPRAWL_SWIZZLE_OPERATOR(%)
SPRAWL_SWIZZLE_OPERATOR(&)
SPRAWL_SWIZZLE_OPERATOR(|)
SPRAWL_SWIZZLE_OPERATOR(^)
SPRAWL_SWIZZLE_OPERATOR(<<)
SPRAWL_SWIZZLE_OPERATOR(>>)

#undef SPRAWL_VECTOR_OPERATOR
#undef SPRAWL_SWIZZLE_OPERATOR

}  // namespace sprawl::math_detail
