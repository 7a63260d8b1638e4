#pragma once

// Runs shaders on the CPU, for tests and debuggers.

#include <sprawl/core/result.h>
#include <sprawl/shader/program.h>

#include <span>

namespace sprawl::shader {

/// An image that the caller owns. Its levels follow one another, largest first, each row by row from the top.
struct CpuImage {
    uint2 size{};
    uint mip_count = 1;
    std::span<float4> texels;
};

struct CpuOptions {
    uint wave_size = 32;  ///< From 1 to 64.
    /// What the index of a Texture2D or RWTexture2D selects. Filtering is trilinear, never anisotropic.
    std::span<const CpuImage> images;
};

namespace detail {
Result<> run_on_cpu(const Program& program, void (*entry)(const void*), const void* args, uint3 groups,
                    const CpuOptions& options);
}

/// Runs the groups one after another on the calling thread, each invocation on a 128 KiB stack of its own. Every Ptr in
/// `args` holds a host address. Lanes that have parted meet again at the wave operation that comes first in the source.
/// Fails with `bad_input`, naming the invocation, at a barrier that part of a group misses or a texel that is not
/// there. Threads: any, with different outputs.
template <auto Entry>
[[nodiscard]] Result<> dispatch_on_cpu(uint3 groups, const ArgsOf<Entry>& args, const CpuOptions& options = {}) {
    const auto entry = [](const void* erased) { Entry(*static_cast<const ArgsOf<Entry>*>(erased)); };
    return detail::run_on_cpu(program_of<Entry>(), entry, &args, groups, options);
}

}  // namespace sprawl::shader
