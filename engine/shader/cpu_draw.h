#pragma once

// Runs vertex and fragment shaders on the CPU, for tests and debuggers. gpu/drawing.h does the same on the GPU.

#include <sprawl/shader/cpu_dispatch.h>

#include <cstring>

namespace sprawl::shader {

/// Values for the vertex member of that name: 32-bit scalars or vectors. Lanes that they lack are 0, and the fourth 1.
struct CpuStream {
    template <class Range>
    CpuStream(std::string_view stream_name, const Range& values, bool steps_by_instance = false)
        : name{stream_name},
          bytes{std::as_bytes(std::span{values})},
          stride{sizeof(*std::data(values))},
          is_per_instance{steps_by_instance} {}

    std::string_view name;
    std::span<const std::byte> bytes;
    uint stride;
    bool is_per_instance;
};

/// A list of triangles.
struct CpuDraw {
    uint count = 3;  ///< Of indices, or of vertices if there are none.
    uint instances = 1;
    std::span<const CpuStream> streams;
    std::span<const uint> indices;
    uint2 size{};                                ///< Of each target and of the depths.
    std::span<const std::span<float4>> targets;  ///< Integers are held as the bits of the floats.
    std::span<float> depths;                     ///< If there are any, only a fragment with a greater one is kept.
    bool culls_back = false;
};

namespace detail {

inline constexpr std::size_t kMaxStageBytes = 512;

struct StageCall {
    const Program& program;
    void (*call)(const void* args, const std::byte* input, std::byte* output);
    const void* args;
};

template <auto Entry>
void call_stage(const void* args, [[maybe_unused]] const std::byte* input, [[maybe_unused]] std::byte* output) {
    using Input = typename Signature<decltype(Entry)>::Input;
    const auto call = [&] {
        if constexpr (std::is_same_v<Input, NoInput>) {
            return call_entry<Entry>(args);
        } else {
            static_assert(sizeof(Input) <= kMaxStageBytes);
            Input given;
            std::memcpy(&given, input, sizeof given);
            return call_entry<Entry>(args, given);
        }
    };
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
    } else {
        const auto result = call();
        static_assert(sizeof result <= kMaxStageBytes);
        std::memcpy(output, &result, sizeof result);
    }
}

Result<> rasterise(const CpuDraw& draw, const StageCall& vertex, const StageCall& fragment, const CpuOptions& options);

}  // namespace detail

/// Draws by Vulkan's rules, with exact corners where a GPU rounds them. Fragments run in quads, which are their waves,
/// and those outside the triangle write nothing. Fails as dispatch_on_cpu() does, or for a stream that is missing or
/// short. Threads: any, with different outputs.
template <auto Vertex, auto Fragment>
    requires Linked<Vertex, Fragment>
[[nodiscard]] Result<> draw_on_cpu(const CpuDraw& draw, const ArgsOf<Vertex>& vertex_args,
                                   const ArgsOf<Fragment>& fragment_args, const CpuOptions& options = {}) {
    return detail::rasterise(draw, {program_of<Vertex>(), detail::call_stage<Vertex>, &vertex_args},
                             {program_of<Fragment>(), detail::call_stage<Fragment>, &fragment_args}, options);
}

}  // namespace sprawl::shader
