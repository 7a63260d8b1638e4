#include "translate/glsl_text.h"

#include <llvm/ADT/StringExtras.h>

namespace sprawl::shaderc {
namespace {

/// Each with a piece of text that shows the need for it.
constexpr std::pair<const char*, const char*> kExtensions[] = {
    {"GL_GOOGLE_cpp_style_line_directive", "#line"},
    {"GL_EXT_buffer_reference", "buffer_reference"},
    {"GL_EXT_control_flow_attributes", "[[unroll]]"},
    {"GL_EXT_demote_to_helper_invocation", "demote"},
    {"GL_EXT_nonuniform_qualifier", "nonuniformEXT"},
    {"GL_EXT_samplerless_texture_functions", "texture"},
    {"GL_EXT_scalar_block_layout", "layout("},
    {"GL_EXT_shader_atomic_int64", "atomic"},
    {"GL_EXT_shader_explicit_arithmetic_types_float16", "16"},
    {"GL_EXT_shader_explicit_arithmetic_types_int64", ""},
    {"GL_EXT_shader_image_load_formatted", "image"},
    {"GL_KHR_memory_scope_semantics", "controlBarrier"},
    {"GL_KHR_shader_subgroup_arithmetic", "ubgroup"},
    {"GL_KHR_shader_subgroup_ballot", "ubgroup"},
    {"GL_KHR_shader_subgroup_shuffle", "ubgroup"},
    {"GL_KHR_shader_subgroup_vote", "ubgroup"},
};

std::string stage_declarations(const Entry& entry) {
    if (entry.stage == Stage::vertex || entry.stage == Stage::fragment) return "";
    if (entry.stage == Stage::compute) {
        const auto [x, y, z] = entry.group_size;
        return "layout(local_size_x = " + std::to_string(x) + ", local_size_y = " + std::to_string(y) +
               ", local_size_z = " + std::to_string(z) + ") in;\n";
    }
    // shader/rays.h reads this struct.
    const std::string text = "#extension GL_EXT_ray_tracing : require\nstruct SlHit { vec3 along; uvec3 ids; };\n";
    if (entry.stage == Stage::ray_generation) return text + "layout(location = 0) rayPayloadEXT SlHit sl_hit;\n";
    const std::string weights = entry.stage == Stage::miss ? "" : "hitAttributeEXT vec2 sl_weights;\n";
    // A filter must leave the ray's own record alone, since a nearer hit may already be in it.
    return text + weights + (entry.stage == Stage::any_hit ? "" : "layout(location = 0) rayPayloadInEXT ") +
           "SlHit sl_hit;\n";
}

std::string with_needed_directives(llvm::StringRef body) {
    std::string text;
    llvm::StringRef file;
    unsigned next = 0;
    for (llvm::StringRef line : llvm::split(body.rtrim(), '\n')) {
        if (!line.consume_front("#line ")) {
            text.append(line).push_back('\n');
            ++next;
            continue;
        }
        unsigned number = 0;
        line.consumeInteger(10, number);
        if (number != next || line != file)
            text += "#line " + std::to_string(number) + (line != file ? line.str() : "") + "\n";
        next = number;
        file = line;
    }
    return text;
}

}  // namespace

std::string finish_glsl(const Entry& entry, const std::string& body) {
    std::string text = "#version 460\n";
    for (const auto& [extension, sign] : kExtensions) {
        if (body.contains(sign)) text += std::string{"#extension "} + extension + " : require\n";
    }
    return text + stage_declarations(entry) + with_needed_directives(body);
}

}  // namespace sprawl::shaderc
