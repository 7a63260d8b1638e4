#pragma once

// Shaders as the build embeds them. sprawl_add_shaders(TARGET ...) defines program_of() for each entry point, and
//
//     std::span<const Program* const> sprawl::shader::programs_of_TARGET();
//
// which its user declares. Threads: any job. Programs are constants.

#include <sprawl/math/vector.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace sprawl::shader {

/// The least that Vulkan promises for push constants.
inline constexpr uint kMaxArgsBytes = 128;

struct Program {
    std::string_view name;  ///< Of the C++ function. In the module the entry point is "main".
    std::span<const std::uint32_t> spirv;
    uint3 group_size;
    uint args_bytes;
    /// The other stages of a program whose `spirv` generates rays.
    std::span<const std::uint32_t> miss{}, closest_hit{}, any_hit{};

    [[nodiscard]] bool traces_rays() const { return !miss.empty(); }
};

using ProgramList = std::span<const Program* const>;

template <auto Entry>
const Program& program_of();

namespace detail {
template <class Args>
Args args_of(void (*entry)(const Args&));
}

/// The struct that an entry point takes.
template <auto Entry>
using ArgsOf = decltype(detail::args_of(Entry));

}  // namespace sprawl::shader
