#pragma once

// Bit casts, bit counts and packed formats, on the host and in shaders. The first lane goes to the lowest bits.

#include <sprawl/math/vector.h>

namespace sprawl {

namespace math_detail {

template <class T, class Lane>
concept MadeOf = Same<LaneOf<T>, Lane>;

template <class Lane, class T>
struct WithLane {
    using Type = Lane;
};

template <class Lane, class T, int N>
struct WithLane<Lane, Vec<T, N>> {
    using Type = Vec<Lane, N>;
};

template <class Lane, class T, class R = typename WithLane<Lane, ValueOf<T>>::Type>
constexpr R cast_bits(const T& value) {
    if constexpr (VectorLike<T>) {
        R result{};
        for (int index = 0; index < Traits<T>::kSize; ++index)
            result[index] = cast_bits<Lane>(ValueOf<T>(value)[index]);
        return result;
    } else {
        return __builtin_bit_cast(Lane, value);
    }
}

/// The nearest of the integers from `low * steps` to `steps`, as bits.
inline uint quantise(float value, float low, float steps) {
    return uint(int(__builtin_rintf(__builtin_fminf(__builtin_fmaxf(value, low), 1.0f) * steps)));
}

}  // namespace math_detail

template <math_detail::MadeOf<float> T>
SL_INTRINSIC("floatBitsToUint($0)")
constexpr auto asuint(const T& value) {
    return math_detail::cast_bits<uint>(value);
}

template <math_detail::MadeOf<uint> T>
SL_INTRINSIC("uintBitsToFloat($0)")
constexpr auto asfloat(const T& bits) {
    return math_detail::cast_bits<float>(bits);
}

/// What first_bit_low() and first_bit_high() give for zero.
inline constexpr uint kNoBit = ~0u;

SL_INTRINSIC("uint(bitCount($0))") constexpr uint count_bits(uint bits) { return uint(__builtin_popcount(bits)); }

SL_INTRINSIC("uint(findLSB($0))") constexpr uint first_bit_low(uint bits) {
    return bits == 0 ? kNoBit : uint(__builtin_ctz(bits));
}

SL_INTRINSIC("uint(findMSB($0))") constexpr uint first_bit_high(uint bits) {
    return bits == 0 ? kNoBit : uint(31 - __builtin_clz(bits));
}

template <math_detail::Same<uint64> T>
constexpr uint count_bits(T bits) {
    return count_bits(uint(bits)) + count_bits(uint(bits >> 32));
}

template <math_detail::Same<uint64> T>
constexpr uint first_bit_low(T bits) {
    return uint(bits) != 0 || bits == 0 ? first_bit_low(uint(bits)) : 32 + first_bit_low(uint(bits >> 32));
}

template <math_detail::Same<uint64> T>
constexpr uint first_bit_high(T bits) {
    return (bits >> 32) == 0 ? first_bit_high(uint(bits)) : 32 + first_bit_high(uint(bits >> 32));
}

SL_INTRINSIC("packHalf2x16($0)") inline uint pack_half2(float2 value) {
    const _Float16 halves[2] = {_Float16(value.x), _Float16(value.y)};
    return __builtin_bit_cast(uint, halves);
}

SL_INTRINSIC("unpackHalf2x16($0)") inline float2 unpack_half2(uint bits) {
    _Float16 halves[2];
    __builtin_memcpy(halves, &bits, sizeof bits);
    return {float(halves[0]), float(halves[1])};
}

/// The normalised formats clamp, then round to the nearest step.
SL_INTRINSIC("packUnorm4x8($0)") inline uint pack_unorm4x8(float4 value) {
    uint bits = 0;
    for (int index = 0; index < 4; ++index) bits |= math_detail::quantise(value[index], 0.0f, 255.0f) << (8 * index);
    return bits;
}

SL_INTRINSIC("unpackUnorm4x8($0)") constexpr float4 unpack_unorm4x8(uint bits) {
    return {float(bits & 0xff) / 255, float(bits >> 8 & 0xff) / 255, float(bits >> 16 & 0xff) / 255,
            float(bits >> 24) / 255};
}

SL_INTRINSIC("packUnorm2x16($0)") inline uint pack_unorm2x16(float2 value) {
    return math_detail::quantise(value.x, 0.0f, 65535.0f) | math_detail::quantise(value.y, 0.0f, 65535.0f) << 16;
}

SL_INTRINSIC("unpackUnorm2x16($0)") constexpr float2 unpack_unorm2x16(uint bits) {
    return {float(bits & 0xffff) / 65535, float(bits >> 16) / 65535};
}

SL_INTRINSIC("packSnorm2x16($0)") inline uint pack_snorm2x16(float2 value) {
    return (math_detail::quantise(value.x, -1.0f, 32767.0f) & 0xffff) | math_detail::quantise(value.y, -1.0f, 32767.0f)
                                                                            << 16;
}

SL_INTRINSIC("unpackSnorm2x16($0)") inline float2 unpack_snorm2x16(uint bits) {
    return {__builtin_fmaxf(float(short(bits)) / 32767, -1.0f),
            __builtin_fmaxf(float(short(bits >> 16)) / 32767, -1.0f)};
}

}  // namespace sprawl
