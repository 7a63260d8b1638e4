#pragma once

// Atomic operations on an int, uint or uint64 in a buffer or in SL_SHARED memory. Each returns the old value and orders
// nothing else. The CPU runs a dispatch on one thread, so there they are plain operations.

#include <sprawl/math/functions.h>

namespace sprawl {

namespace shader::detail {

template <class T>
concept AtomicInteger = math_detail::Integer<T> && sizeof(T) >= sizeof(uint);

template <class T>
T exchange(T& target, T value) {
    const T old = target;
    target = value;
    return old;
}

}  // namespace shader::detail

#define SPRAWL_ATOMIC(name, function, result)               \
    template <shader::detail::AtomicInteger T>              \
    SL_INTRINSIC(function "($0, $1)")                       \
    T name(T& target, math_detail::LaneOf<T> value) {       \
        return shader::detail::exchange<T>(target, result); \
    }

SPRAWL_ATOMIC(atomic_add, "atomicAdd", T(uint64(target) + uint64(value)))
SPRAWL_ATOMIC(atomic_min, "atomicMin", min(target, value))
SPRAWL_ATOMIC(atomic_max, "atomicMax", max(target, value))
SPRAWL_ATOMIC(atomic_and, "atomicAnd", (target & value))
SPRAWL_ATOMIC(atomic_or, "atomicOr", (target | value))
SPRAWL_ATOMIC(atomic_xor, "atomicXor", (target ^ value))
SPRAWL_ATOMIC(atomic_exchange, "atomicExchange", value)

#undef SPRAWL_ATOMIC

/// Stores `value` only if the old value is `expected`.
template <shader::detail::AtomicInteger T>
SL_INTRINSIC("atomicCompSwap($0, $1, $2)")
T atomic_compare_exchange(T& target, math_detail::LaneOf<T> expected, math_detail::LaneOf<T> value) {
    return shader::detail::exchange<T>(target, target == expected ? value : target);
}

}  // namespace sprawl
