// Four floats in one register. A pose is thousands of small sums, which the compiler does not pack by itself.
#pragma once

#include <sprawl/math/vector.h>

#include <bit>
#include <cmath>

namespace sprawl::animation::detail {

using Lanes = float __attribute__((ext_vector_type(4)));

inline Lanes load(const float4& value) { return std::bit_cast<Lanes>(value); }
inline float4 store(Lanes lanes) { return std::bit_cast<float4>(lanes); }

/// `a * b + c`, rounded once on every machine.
inline Lanes multiply_add(Lanes a, Lanes b, Lanes c) { return __builtin_elementwise_fma(a, b, c); }
inline Lanes mix(Lanes from, Lanes to, float share) { return multiply_add(to - from, share, from); }

/// In every lane.
inline Lanes dot4(Lanes a, Lanes b) {
    const Lanes products = a * b, pairs = products + products.yxwz;
    return pairs + pairs.zwxy;
}

/// The chord between two rotations, the short way round. It is left at any length.
inline Lanes mix_rotations(Lanes from, Lanes to, float share) {
    return mix(from, dot4(from, to).x < 0 ? -to : to, share);
}

/// A quaternion of no length stays so.
inline Lanes unit(Lanes rotation) { return rotation / __builtin_elementwise_sqrt(dot4(rotation, rotation) + 1e-30f); }

}  // namespace sprawl::animation::detail
