// Numbers with few significant bits take less room in the file.
#pragma once

#include <sprawl/math/functions.h>

#include <cmath>

namespace sprawl::cook::detail {

/// The largest power of two that is not above `value`, which is positive.
inline float power_of_two_below(float value) { return std::ldexp(1.0f, std::ilogb(value)); }

/// `step` is a power of two, or 0 for no rounding. A zero comes back without its sign.
template <class T>
T round_to(T value, float step) {
    return (step > 0 ? round(value / step) * step : value) + 0.0f;
}

}  // namespace sprawl::cook::detail
