#pragma once

// The core of the shader language; all.h adds the rest, and docs/shaders.md describes the subset of C++. The same
// source is translated for the GPU and compiled for the host, where cpu_dispatch.h runs it.

#include <sprawl/math/bounds.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>
#include <sprawl/shader/atomics.h>
#include <sprawl/shader/group.h>
#include <sprawl/shader/pointer.h>
#include <sprawl/shader/rays.h>
#include <sprawl/shader/texture.h>
#include <sprawl/shader/wave.h>

// SL_COMPUTE(x, y, z)  before `inline void name(const Args&)`: an entry point, and the size of its groups.
// SL_RAY_GENERATION(f) likewise, for one that traces rays. The filter `bool f(const Args&)` says whether
//                      proposed_hit(), on a triangle that is not opaque, counts.
// SL_REPLACES(e, c)    likewise, for one that runs in place of the compute shader `e`, if the constant `c` is true.
// SL_SHARED            before a variable at namespace scope: one for each group, undefined until the group writes it.
// SL_PRECISE           before a local variable: the arithmetic that feeds it is neither fused nor reordered.
// SL_UNROLL            before a loop: asks the driver to unroll it.
#ifdef SPRAWL_SHADERC
#define SL_COMPUTE(x, y, z) [[clang::annotate("sl.compute", x, y, z)]]
#define SL_RAY_GENERATION(filter) [[clang::annotate("sl.rays", filter)]]
#define SL_REPLACES(entry, condition) [[clang::annotate("sl.replaces", entry, condition)]]
#define SL_SHARED [[clang::annotate("sl.shared")]] inline
#define SL_PRECISE [[clang::annotate("sl.precise")]]
#define SL_UNROLL _Pragma("unroll")
#else
#define SL_COMPUTE(x, y, z)
#define SL_RAY_GENERATION(filter)
#define SL_REPLACES(entry, condition)
#define SL_SHARED inline thread_local
#define SL_PRECISE
#define SL_UNROLL
#endif
