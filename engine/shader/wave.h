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
inline bool wave_any(bool value, shader::detail::CallSite site = shader::detail::CallSite::here()) {
    return shader::detail::fold_wave(value, site, [](bool a, bool b) { return a || b; });
}

SL_INTRINSIC("subgroupAll($0)")
inline bool wave_all(bool value, shader::detail::CallSite site = shader::detail::CallSite::here()) {
    return !wave_any(!value, site);
}

#define SPRAWL_WAVE_FOLD(name, function, combined, lanes)                                            \
    template <shader::detail::WaveOperand T, class R = math_detail::ValueOf<T>>                      \
    SL_INTRINSIC(function "($0)")                                                                    \
    R name(const T& value, shader::detail::CallSite site = shader::detail::CallSite::here()) {       \
        const auto combine = [](R a, [[maybe_unused]] R b) { return combined; };                     \
        return shader::detail::fold_wave<R>(value, site, combine, shader::detail::WaveLanes::lanes); \
    }

SPRAWL_WAVE_FOLD(wave_sum, "subgroupAdd", a + b, all)
SPRAWL_WAVE_FOLD(wave_min, "subgroupMin", min(a, b), all)
SPRAWL_WAVE_FOLD(wave_max, "subgroupMax", max(a, b), all)
SPRAWL_WAVE_FOLD(wave_prefix_sum, "subgroupExclusiveAdd", a + b, earlier)  // Leaves out the caller's own value.
SPRAWL_WAVE_FOLD(wave_read_first, "subgroupBroadcastFirst", a, all)

#undef SPRAWL_WAVE_FOLD

}  // namespace sprawl
