// Numbers with few significant bits take less room in the file.
#pragma once

#include <sprawl/math/functions.h>

#include <bit>
#include <cmath>
#include <cstdint>

namespace sprawl::cook::detail {

/// The largest power of two that is not above `value`, which is positive.
inline float power_of_two_below(float value) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) & 0x7f800000);
}

/// A number of ten bits, which rises by four each time that the positive `value` doubles.
inline std::uint32_t quarter_octave(float value) { return std::bit_cast<std::uint32_t>(value) >> 21; }
inline float quarter_octave_below(float value) { return std::bit_cast<float>(quarter_octave(value) << 21); }

/// `step` is a power of two, or 0 for no rounding. A zero comes back without its sign.
template <class T>
T round_to(T value, float step) {
    return (step > 0 ? round(value / step) * step : value) + 0.0f;
}

/// False for a triangle that rounding has closed up.
inline bool has_three_corners(float3 a, float3 b, float3 c) { return a != b && b != c && c != a; }

}  // namespace sprawl::cook::detail
