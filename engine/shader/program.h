#pragma once

// Shaders as the build embeds them. sprawl_add_shaders(TARGET ...) defines program_of() for each entry point, and
//
//     std::span<const Program* const> sprawl::shader::programs_of_TARGET();
//
// which <programs_of_TARGET.h> declares. Threads: any job. Programs are constants.

#include <sprawl/shader/interface.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>

namespace sprawl::shader {

/// The least that Vulkan promises for push constants.
inline constexpr uint kMaxArgsBytes = 128;
/// For one entry point. They are in descriptor set 1, in order: from binding 0, or for a fragment shader from this one.
inline constexpr uint kMaxResources = 16;

enum class Stage : std::uint8_t { compute, rays, vertex, fragment };

/// A member of a vertex or fragment shader's input or result.
struct Field {
    enum class Role : std::uint8_t { plain, flat, position, depth };
    enum class Lane : std::uint8_t { real, integer, natural };

    std::string_view name;  ///< For a vertex's input, of its stream.
    Role role;
    Lane lane;
    uint lane_count;
    uint offset;    ///< In the C++ struct.
    uint location;  ///< Counts those that are plain or flat.
};

struct Program {
    std::string_view name;  ///< Of the C++ function. In the module the entry point is "main".
    std::span<const std::uint32_t> spirv;
    uint3 group_size;
    uint args_bytes;
    /// The other stages of a program whose `spirv` generates rays.
    std::span<const std::uint32_t> miss{}, closest_hit{}, any_hit{};
    Stage stage = Stage::compute;
    std::span<const ResourceKind> resources{};
    std::span<const Field> inputs{}, outputs{};
    std::string_view qualified_name{};
    /// A hash of all that the host relies on: the group's size, and the parameters with the structs that they lead to.
    std::uint64_t interface = 0;
    const Program& (*replaced)() = nullptr;  ///< From SL_REPLACES.
    /// The file in the build's shaders/ folder that says how to translate its header.
    std::string_view source{};

    [[nodiscard]] bool traces_rays() const { return !miss.empty(); }
};

using ProgramList = std::span<const Program* const>;

template <auto Entry>
const Program& program_of();

namespace detail {

struct NoInput {};

template <class Function>
struct Signature;

template <class Returned, class... Parameters>
struct Signature<Returned (*)(Parameters...)> {
    using Result = Returned;
    using Input = NoInput;
    using Given = std::tuple<std::remove_cvref_t<Parameters>...>;
};

template <class Returned, class First, class... Rest>
    requires(!std::is_reference_v<First> && !Resource<First>)
struct Signature<Returned (*)(First, Rest...)> : Signature<Returned (*)(Rest...)> {
    using Input = First;
};

template <class Given>
struct Unwrapped {
    using Type = Given;
};

template <class Only>
    requires(!Resource<Only>)
struct Unwrapped<std::tuple<Only>> {
    using Type = Only;
};

}  // namespace detail

/// The parameters of an entry point, apart from a stage's input, as a tuple.
template <auto Entry>
using ParametersOf = typename detail::Signature<decltype(Entry)>::Given;

/// The same; but if there is only the struct of push constants, that struct.
template <auto Entry>
using ArgsOf = typename detail::Unwrapped<ParametersOf<Entry>>::Type;

/// The fragment shader takes what the vertex shader returns, or nothing.
template <auto Vertex, auto Fragment>
concept Linked = std::is_same_v<typename detail::Signature<decltype(Fragment)>::Input, detail::NoInput> ||
                 std::is_same_v<typename detail::Signature<decltype(Fragment)>::Input,
                                typename detail::Signature<decltype(Vertex)>::Result>;

}  // namespace sprawl::shader
