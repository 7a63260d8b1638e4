#pragma once

// What the host bodies of intrinsics ask of the CPU runtime. They may be called only inside dispatch_on_cpu().

#include <sprawl/math/vector.h>

namespace sprawl::shader::detail {

inline constexpr uint kMaxWaveSize = 64;

struct Invocation {
    uint3 thread_id;  ///< Of a vertex: its index and instance. Of a fragment: its pixel.
    uint3 group_id;
    uint3 local_id;
    uint3 group_count;
    uint local_index;
    uint wave_size;
    bool is_front_facing;
    bool is_helper;  ///< A fragment that runs only for its neighbours' derivatives.
};

/// The translator leaves out every parameter of this type.
struct CallSite {
    const char* file;
    int line;

    static constexpr CallSite here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

/// The last parameter of a function that may report its caller's line.
#define SL_SITE ::sprawl::shader::detail::CallSite site = ::sprawl::shader::detail::CallSite::here()

/// A use of one object through a Ptr.
struct PointerUse {
    enum class Kind { sum, read, write };

    uint64 base;
    uint64 address;
    uint64 bytes;
    Kind kind;
    CallSite site;  ///< Null for `*` and `->`, which are blamed on the sum that made their Ptr.
};

/// Set during a dispatch. It checks the use, and gives the object: for a helper, a copy.
inline thread_local void* (*watch_pointer)(const PointerUse&) = nullptr;

struct Derivatives {
    float4 across;
    float4 down;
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
uint4 read_lane(uint4 operand, uint lane, CallSite site);
Derivatives meet_quad(float4 value, CallSite site);
void become_helper();
/// As watch_pointer, for an element of a bound buffer.
void* watch_element(const void* first, uint count, uint index, uint64 bytes, bool may_write, CallSite site);

}  // namespace sprawl::shader::detail
