#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sprawl::shaderc {

/// Where C++ puts one member of a struct.
struct MemberLayout {
    std::uint64_t offset = 0;
    std::vector<std::uint64_t> array_strides;  ///< Outermost first.
};

/// The members of each struct and block, by its name in the GLSL.
using Layouts = std::map<std::string, std::vector<MemberLayout>>;

enum class Stage { compute, ray_generation, miss, closest_hit, any_hit };

/// One entry point, translated.
struct Entry {
    std::string name;
    std::string qualified_name;
    Stage stage = Stage::compute;
    std::array<std::uint64_t, 3> group_size{1, 1, 1};
    std::uint64_t args_bytes = 0;
    std::string glsl;
    Layouts layouts;
    std::vector<std::uint32_t> spirv;  ///< Empty until it is compiled.
    std::vector<Entry> ray_stages;     ///< After ray generation, the other three in order.
};

}  // namespace sprawl::shaderc
