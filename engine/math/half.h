#pragma once

// 16-bit floats. A literal is `0.5f16`. They take every function of functions.h. Each machine may keep more precision
// within an expression, and rounds a conversion in its own way.

#include <sprawl/math/functions.h>

namespace sprawl {

using half = _Float16;
using half2 = Vec<half, 2>;
using half3 = Vec<half, 3>;
using half4 = Vec<half, 4>;

template <math_detail::MadeOf<half> V>
SL_INTRINSIC("cross($0, $1)")
constexpr half3 cross(const V& a, half3 b) {
    return half3(cross(float3(a), float3(b)));
}

}  // namespace sprawl
