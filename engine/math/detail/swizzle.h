#pragma once

#include <sprawl/math/detail/traits.h>

namespace sprawl::math_detail {

template <int... Lanes>
inline constexpr unsigned kLaneMask = ((1u << Lanes) | ...);

template <int... Lanes>
inline constexpr bool kIsPrefix = false;
template <>
inline constexpr bool kIsPrefix<0, 1> = true;
template <>
inline constexpr bool kIsPrefix<0, 1, 2> = true;

/// Some lanes of the vector whose union it lies in. It cannot be copied, so `auto a = v.xy` does not compile.
template <class Value, int... Lanes>
class Swizzle {
public:
    Swizzle() = default;

    operator Value() const {
        const LaneOf<Value>* lanes = lanes_;
        return {lanes[Lanes]...};
    }

    Swizzle& operator=(Value value) {
        static_assert(__builtin_popcount(kLaneMask<Lanes...>) == sizeof...(Lanes), "a lane is written twice");
        LaneOf<Value>* lanes = lanes_;
        int index = 0;
        ((lanes[Lanes] = value[index++]), ...);
        return *this;
    }

    template <class = void>
    Swizzle& operator=(Swizzle& other) {
        return *this = Value(other);
    }

    Swizzle& operator=(const Swizzle&)
        requires kIsPrefix<Lanes...>
    = default;

private:
    template <class, int>
    friend struct sprawl::Vec;

    // These copy every lane up to the last one named. They exist only to keep vectors trivially copyable.
    Swizzle(const Swizzle&) = default;
    Swizzle& operator=(const Swizzle&)
        requires(!kIsPrefix<Lanes...>)
    = default;

    LaneOf<Value> lanes_[32 - __builtin_clz(kLaneMask<Lanes...>)];
};

}  // namespace sprawl::math_detail

// SPRAWL_SWIZZLES(N) declares every two- and three-lane swizzle of an N-lane vector. The three copies of each list are
// needed because a macro cannot expand itself.
// clang-format off
#define SPRAWL_SWIZZLE(name, size, ...) math_detail::Swizzle<Vec<T, size>, __VA_ARGS__> name;
#define SPRAWL_FIRST_2(F, N) F(N, x, 0) F(N, y, 1)
#define SPRAWL_FIRST_3(F, N) SPRAWL_FIRST_2(F, N) F(N, z, 2)
#define SPRAWL_FIRST_4(F, N) SPRAWL_FIRST_3(F, N) F(N, w, 3)
#define SPRAWL_SECOND_2(F, N, a, i) F(N, a##x, i, 0) F(N, a##y, i, 1)
#define SPRAWL_SECOND_3(F, N, a, i) SPRAWL_SECOND_2(F, N, a, i) F(N, a##z, i, 2)
#define SPRAWL_SECOND_4(F, N, a, i) SPRAWL_SECOND_3(F, N, a, i) F(N, a##w, i, 3)
#define SPRAWL_THIRD_2(ab, i, j) SPRAWL_SWIZZLE(ab##x, 3, i, j, 0) SPRAWL_SWIZZLE(ab##y, 3, i, j, 1)
#define SPRAWL_THIRD_3(ab, i, j) SPRAWL_THIRD_2(ab, i, j) SPRAWL_SWIZZLE(ab##z, 3, i, j, 2)
#define SPRAWL_THIRD_4(ab, i, j) SPRAWL_THIRD_3(ab, i, j) SPRAWL_SWIZZLE(ab##w, 3, i, j, 3)
#define SPRAWL_AFTER_TWO(N, ab, i, j) SPRAWL_SWIZZLE(ab, 2, i, j) SPRAWL_THIRD_##N(ab, i, j)
#define SPRAWL_AFTER_ONE(N, a, i) SPRAWL_SECOND_##N(SPRAWL_AFTER_TWO, N, a, i)
#define SPRAWL_SWIZZLES(N) SPRAWL_FIRST_##N(SPRAWL_AFTER_ONE, N)
// clang-format on
