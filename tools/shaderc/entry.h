#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sprawl::shaderc {

/// Where C++ puts one member of a struct.
struct MemberLayout {
    std::uint64_t offset = 0;
    std::vector<std::uint64_t> array_strides;  ///< Outermost first.
};

/// The members of each struct and block, by its name in the GLSL.
using Layouts = std::map<std::string, std::vector<MemberLayout>>;

enum class Stage { compute, ray_generation, miss, closest_hit, any_hit, vertex, fragment };

/// As shader::Field, with its enumerators by name.
struct Field {
    std::string name;
    std::string role;
    std::string lane;
    std::uint64_t lane_count = 1;
    std::uint64_t offset = 0;
    std::uint64_t location = 0;
};

struct ConstantBlock {
    std::string name;       ///< In the GLSL.
    std::size_t parameter;  ///< In shader::ParametersOf.
    /// From the SPIR-V, depth first: each member's offset or array's stride, and then what lies within.
    std::vector<std::uint64_t> places{};
};

/// One entry point, translated.
struct Entry {
    std::string name;
    std::string qualified_name;
    std::string replaced;  ///< The qualified name of another entry point, or empty.
    Stage stage = Stage::compute;
    std::array<std::uint64_t, 3> group_size{1, 1, 1};
    std::uint64_t args_bytes = 0;
    std::size_t args_parameter = 0;
    std::uint64_t interface = 0;
    std::vector<std::string> resources;  ///< Enumerators of shader::ResourceKind.
    std::vector<ConstantBlock> constant_blocks;
    std::vector<Field> inputs;
    std::vector<Field> outputs;
    std::string glsl;
    Layouts layouts;
    std::vector<std::uint32_t> spirv;  ///< Empty until it is compiled.
    std::vector<Entry> ray_stages;     ///< After ray generation, the other three in order.

    [[nodiscard]] std::string_view spirv_bytes() const {
        return {reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(std::uint32_t)};
    }
};

}  // namespace sprawl::shaderc
