#pragma once

// Operations across the lanes of a wave that reach the call together. Operands are 32-bit scalars and vectors.

#include <sprawl/math/functions.h>
#include <sprawl/shader/detail/cpu_calls.h>

namespace sprawl {

namespace shader::detail {

enum class WaveLanes { all, earlier };

/// Combines the operands of all the lanes, or of those before the caller's. Gives zero if there are none.
template <class T, class Combine>
T fold_wave(T operand, CallSite site, Combine combine, WaveLanes lanes = WaveLanes::all) {
    static_assert(sizeof(T) <= sizeof(uint4));
    uint4 bits{};
    __builtin_memcpy(&bits, &operand, sizeof operand);
    const WaveOperands& wave = meet_wave(bits, site);
    T result{};
    for (uint lane = 0; lane < (lanes == WaveLanes::all ? wave.count : wave.own); ++lane) {
        __builtin_memcpy(&operand, &wave.values[lane], sizeof operand);
        result = lane == 0 ? operand : combine(result, operand);
    }
    return result;
}

template <class T>
concept WaveOperand = sizeof(math_detail::LaneOf<T>) == sizeof(uint);

}  // namespace shader::detail

SL_INTRINSIC("gl_SubgroupSize") inline uint wave_size() { return shader::detail::current_invocation().wave_size; }
SL_INTRINSIC("gl_SubgroupInvocationID") inline uint wave_lane() {
    return shader::detail::current_invocation().local_index % wave_size();
}

SL_INTRINSIC("subgroupAny($0)")
inline bool wave_any(bool value, SL_SITE) {
    return shader::detail::fold_wave(value, site, [](bool a, bool b) { return a || b; });
}

SL_INTRINSIC("subgroupAll($0)")
inline bool wave_all(bool value, SL_SITE) { return !wave_any(!value, site); }

#define SPRAWL_WAVE_FOLD(name, function, combined, lanes)                                            \
    template <shader::detail::WaveOperand T, class R = math_detail::ValueOf<T>>                      \
    SL_INTRINSIC(function "($0)")                                                                    \
    R name(const T& value, SL_SITE) {                                                                \
        const auto combine = [](R a, [[maybe_unused]] R b) { return combined; };                     \
        return shader::detail::fold_wave<R>(value, site, combine, shader::detail::WaveLanes::lanes); \
    }

SPRAWL_WAVE_FOLD(wave_sum, "subgroupAdd", a + b, all)
SPRAWL_WAVE_FOLD(wave_product, "subgroupMul", (a * b), all)
SPRAWL_WAVE_FOLD(wave_and, "subgroupAnd", (a & b), all)
SPRAWL_WAVE_FOLD(wave_or, "subgroupOr", (a | b), all)
SPRAWL_WAVE_FOLD(wave_xor, "subgroupXor", (a ^ b), all)
SPRAWL_WAVE_FOLD(wave_min, "subgroupMin", min(a, b), all)
SPRAWL_WAVE_FOLD(wave_max, "subgroupMax", max(a, b), all)
SPRAWL_WAVE_FOLD(wave_prefix_sum, "subgroupExclusiveAdd", a + b, earlier)  // Leaves out the caller's own value.
SPRAWL_WAVE_FOLD(wave_read_first, "subgroupBroadcastFirst", a, all)

#undef SPRAWL_WAVE_FOLD

/// Bit `n` of the 128 is set if lane `n` gave true.
SL_INTRINSIC("subgroupBallot($0)") inline uint4 wave_ballot(bool value, SL_SITE) {
    uint4 own{};
    own[int(wave_lane() / 32)] = uint{value} << wave_lane() % 32;
    return shader::detail::fold_wave(own, site, [](uint4 a, uint4 b) { return a | b; });
}

/// The value of a lane that reaches this call too. Each lane may name another.
template <shader::detail::WaveOperand T, class R = math_detail::ValueOf<T>>
SL_INTRINSIC("subgroupShuffle($0, $1)")
R wave_read_lane(const T& value, uint lane, SL_SITE) {
    R result = value;
    uint4 bits{};
    __builtin_memcpy(&bits, &result, sizeof result);
    bits = shader::detail::read_lane(bits, lane, site);
    __builtin_memcpy(&result, &bits, sizeof result);
    return result;
}

SL_INTRINSIC("subgroupElect()") inline bool wave_is_first(SL_SITE) {
    return shader::detail::meet_wave({}, site).own == 0;
}

inline uint wave_count(bool value, SL_SITE) { return wave_sum(uint{value}, site); }
inline uint wave_prefix_count(bool value, SL_SITE) { return wave_prefix_sum(uint{value}, site); }

template <shader::detail::WaveOperand T>
bool wave_all_equal(const T& value, SL_SITE) {
    return wave_all(wave_read_first(value, site) == math_detail::ValueOf<T>(value), site);
}

}  // namespace sprawl
