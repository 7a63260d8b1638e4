#pragma once

// What the host bodies of intrinsics ask of the CPU runtime. They may be called only inside dispatch_on_cpu().

#include <sprawl/math/vector.h>

namespace sprawl::shader::detail {

inline constexpr uint kMaxWaveSize = 64;

struct Invocation {
    uint3 thread_id;
    uint3 group_id;
    uint3 local_id;
    uint3 group_count;
    uint local_index;
    uint wave_size;
};

struct CallSite {
    const char* file;
    int line;

    static constexpr CallSite here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

/// The operands of the lanes that met at one wave operation, in lane order.
struct WaveOperands {
    uint4 values[kMaxWaveSize];
    uint count;
    uint own;  ///< The caller's place among them.
};

const Invocation& current_invocation();
void wait_for_group(CallSite site);
/// The result is valid until the caller next waits.
const WaveOperands& meet_wave(uint4 operand, CallSite site);

}  // namespace sprawl::shader::detail
