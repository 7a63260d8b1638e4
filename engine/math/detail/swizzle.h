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

/// A swizzle of four lanes, each an octal digit of `kLanes`. Every file pays for hundreds of them, so they are kept
/// plain: one that can be written names all its vector's lanes, and the implicit copy is then right.
template <class Value, int kLanes>
class FourLanes {
public:
    operator Value() const;
    void operator=(Value value);  // NOLINT(misc-unconventional-assign-operator)

private:
    LaneOf<Value> lanes_[kLanes & kLanes >> 1 & 01111 ? 4 : kLanes & 02222 ? 3 : 2];
};

template <class Value, int kLanes>
FourLanes<Value, kLanes>::operator Value() const {
    const LaneOf<Value>* lanes = lanes_;
    return {lanes[kLanes >> 9], lanes[kLanes >> 6 & 3], lanes[kLanes >> 3 & 3], lanes[kLanes & 3]};
}

template <class Value, int kLanes>
void FourLanes<Value, kLanes>::operator=(Value value) {
    static_assert(kLaneMask<(kLanes >> 9), (kLanes >> 6 & 3), (kLanes >> 3 & 3), kLanes & 3> == 15,
                  "a lane is written twice");
    LaneOf<Value>* lanes = lanes_;
    for (int index = 0; index < 4; ++index) lanes[kLanes >> (9 - 3 * index) & 3] = value[index];
}

}  // namespace sprawl::math_detail

// SPRAWL_SWIZZLES(N) declares every swizzle of an N-lane vector. The four copies of the list of lanes are needed
// because a macro cannot expand itself.
// clang-format off
#define SPRAWL_SWIZZLE(name, size, ...) math_detail::Swizzle<Vec<T, size>, __VA_ARGS__> name;
#define SPRAWL_FOUR_LANES(name, digits) math_detail::FourLanes<Vec<T, 4>, digits> name;
#define SPRAWL_FIRST_2(F, N) SPRAWL_SECOND_##N(F, N, x, 0) SPRAWL_SECOND_##N(F, N, y, 1)
#define SPRAWL_FIRST_3(F, N) SPRAWL_FIRST_2(F, N) SPRAWL_SECOND_##N(F, N, z, 2)
#define SPRAWL_FIRST_4(F, N) SPRAWL_FIRST_3(F, N) SPRAWL_SECOND_##N(F, N, w, 3)
#define SPRAWL_SECOND_2(F, N, a, i) F(N, a##x, i, 0) F(N, a##y, i, 1)
#define SPRAWL_SECOND_3(F, N, a, i) SPRAWL_SECOND_2(F, N, a, i) F(N, a##z, i, 2)
#define SPRAWL_SECOND_4(F, N, a, i) SPRAWL_SECOND_3(F, N, a, i) F(N, a##w, i, 3)
#define SPRAWL_THIRD_2(F, N, ab, i, j) F(N, ab##x, i, j, 0) F(N, ab##y, i, j, 1)
#define SPRAWL_THIRD_3(F, N, ab, i, j) SPRAWL_THIRD_2(F, N, ab, i, j) F(N, ab##z, i, j, 2)
#define SPRAWL_THIRD_4(F, N, ab, i, j) SPRAWL_THIRD_3(F, N, ab, i, j) F(N, ab##w, i, j, 3)
#define SPRAWL_FOURTH_2(abc, ijk) SPRAWL_FOUR_LANES(abc##x, ijk##0) SPRAWL_FOUR_LANES(abc##y, ijk##1)
#define SPRAWL_FOURTH_3(abc, ijk) SPRAWL_FOURTH_2(abc, ijk) SPRAWL_FOUR_LANES(abc##z, ijk##2)
#define SPRAWL_FOURTH_4(abc, ijk) SPRAWL_FOURTH_3(abc, ijk) SPRAWL_FOUR_LANES(abc##w, ijk##3)
#define SPRAWL_THREE(N, abc, i, j, k) SPRAWL_SWIZZLE(abc, 3, i, j, k)
#define SPRAWL_SHORT(N, ab, i, j) SPRAWL_SWIZZLE(ab, 2, i, j) SPRAWL_THIRD_##N(SPRAWL_THREE, N, ab, i, j)
#define SPRAWL_FOUR(N, abc, i, j, k) SPRAWL_FOURTH_##N(abc, 0##i##j##k)
#define SPRAWL_LONG(N, ab, i, j) SPRAWL_THIRD_##N(SPRAWL_FOUR, N, ab, i, j)
#define SPRAWL_SWIZZLES(N) SPRAWL_FIRST_##N(SPRAWL_SHORT, N) union { SPRAWL_FIRST_##N(SPRAWL_LONG, N) };
// clang-format on
