#pragma once

// Runs shaders on the CPU, for tests and debuggers.

#include <sprawl/core/result.h>
#include <sprawl/shader/program.h>

#include <span>

namespace sprawl::shader {

/// An image that the caller owns. Its levels follow one another, largest first; within each come its layers, and within
/// each of those the rows from the top. Integers are held as the bits of the floats.
struct CpuImage {
    uint2 size{};
    uint mip_count = 1;
    std::span<float4> texels;
    Shape shape = Shape::flat;
    uint layers = 1;  ///< Or slices, faces or samples.
};

struct CpuOptions {
    uint wave_size = 32;  ///< From 1 to 64.
    /// What a texture's index selects. Filtering is trilinear, never anisotropic.
    std::span<const CpuImage> images;
    /// If any are listed, each use of a Ptr must stay inside the one that the Ptr points into.
    std::span<const std::span<const std::byte>> buffers;
};

namespace detail {

Result<> run_on_cpu(const Program& program, void (*entry)(const void*, uint), const void* args, uint3 groups,
                    const CpuOptions& options);

template <auto Entry, class... Input>
auto call_entry(const void* erased, const Input&... input) {
    const ArgsOf<Entry>& args = *static_cast<const ArgsOf<Entry>*>(erased);
    if constexpr (std::is_same_v<ArgsOf<Entry>, ParametersOf<Entry>>) {
        return std::apply([&](const auto&... parameters) { return Entry(input..., parameters...); }, args);
    } else {
        return Entry(input..., args);
    }
}

}  // namespace detail

/// Runs the groups one after another on the calling thread, each invocation on a 128 KiB stack of its own. Every Ptr in
/// `args` holds a host address. Lanes that have parted meet again at the wave operation that comes first in the source.
/// Fails with `bad_input`, naming the line and the invocation, at a barrier that part of a group misses, or at a texel
/// or an element that is not there. Threads: any, with different outputs.
template <auto Entry>
[[nodiscard]] Result<> dispatch_on_cpu(uint3 groups, const ArgsOf<Entry>& args, const CpuOptions& options = {}) {
    const auto entry = [](const void* erased, uint) { detail::call_entry<Entry>(erased); };
    return detail::run_on_cpu(program_of<Entry>(), entry, &args, groups, options);
}

}  // namespace sprawl::shader
