#pragma once

// Where an invocation stands in its dispatch.

#include <sprawl/shader/detail/cpu_calls.h>

namespace sprawl {

/// `group_id() * the group's size + local_id()`.
SL_INTRINSIC("gl_GlobalInvocationID") inline uint3 thread_id() {
    return shader::detail::current_invocation().thread_id;
}
SL_INTRINSIC("gl_WorkGroupID") inline uint3 group_id() { return shader::detail::current_invocation().group_id; }
SL_INTRINSIC("gl_LocalInvocationID") inline uint3 local_id() { return shader::detail::current_invocation().local_id; }
SL_INTRINSIC("gl_NumWorkGroups") inline uint3 group_count() { return shader::detail::current_invocation().group_count; }
/// local_id() as one number, x counting fastest.
SL_INTRINSIC("gl_LocalInvocationIndex") inline uint local_index() {
    return shader::detail::current_invocation().local_index;
}

/// Waits for the whole group, and makes its writes to SL_SHARED memory visible. Every invocation must reach the same
/// call.
SL_INTRINSIC("barrier()") inline void group_barrier(SL_SITE) { shader::detail::wait_for_group(site); }

/// The same, and it makes the group's writes to buffers and textures visible within the group too.
SL_INTRINSIC(
    "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer | "
    "gl_StorageSemanticsImage | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease)")
inline void group_memory_barrier(SL_SITE) { shader::detail::wait_for_group(site); }

}  // namespace sprawl
