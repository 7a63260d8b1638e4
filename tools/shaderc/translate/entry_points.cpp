#include "translate/entry_points.h"

#include "translate/annotations.h"
#include "translate/module.h"
#include "translate/refusal.h"

#include <algorithm>

namespace sprawl::shaderc {
namespace {

constexpr std::uint64_t kMaxArgsBytes = 128;
constexpr std::uint64_t kMaxGroupInvocations = 1024;

constexpr const char* kExtensions[] = {
    "GL_GOOGLE_cpp_style_line_directive",   "GL_EXT_buffer_reference",
    "GL_EXT_control_flow_attributes",       "GL_EXT_nonuniform_qualifier",
    "GL_EXT_samplerless_texture_functions", "GL_EXT_scalar_block_layout",
    "GL_EXT_shader_atomic_int64",           "GL_EXT_shader_explicit_arithmetic_types_int64",
    "GL_EXT_shader_image_load_formatted",   "GL_KHR_shader_subgroup_arithmetic",
    "GL_KHR_shader_subgroup_ballot",        "GL_KHR_shader_subgroup_vote",
};

/// The type and name of each binding of descriptor set 0, as shader/texture.h uses them.
constexpr std::pair<const char*, const char*> kBindlessTables[] = {
    {"texture2D", "sl_textures"}, {"sampler", "sl_samplers"}, {"image2D", "sl_images"}};

/// What a ray carries back, as shader/rays.h reads it.
constexpr const char* kHitType = "struct SlHit { vec3 along; uvec3 ids; };\n";
constexpr const char* kThisHit =
    "SlHit(vec3(gl_HitTEXT, sl_weights), uvec3(gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID))";

std::string stage_declarations(const Entry& entry) {
    if (entry.stage == Stage::compute) {
        const auto [x, y, z] = entry.group_size;
        return "layout(local_size_x = " + std::to_string(x) + ", local_size_y = " + std::to_string(y) +
               ", local_size_z = " + std::to_string(z) + ") in;\n";
    }
    const std::string text = std::string{"#extension GL_EXT_ray_tracing : require\n"} + kHitType;
    if (entry.stage == Stage::ray_generation) return text + "layout(location = 0) rayPayloadEXT SlHit sl_hit;\n";
    const std::string weights = entry.stage == Stage::miss ? "" : "hitAttributeEXT vec2 sl_weights;\n";
    // A filter must leave the ray's own record alone, since a nearer hit may already be in it.
    return text + weights + (entry.stage == Stage::any_hit ? "" : "layout(location = 0) rayPayloadInEXT ") +
           "SlHit sl_hit;\n";
}

std::string preamble(const Entry& entry, const std::string& functions) {
    std::string text = "#version 460\n";
    for (const std::string extension : kExtensions) text += "#extension " + extension + " : require\n";
    text += stage_declarations(entry);
    for (std::size_t binding = 0; binding < std::size(kBindlessTables); ++binding) {
        const auto [type, name] = kBindlessTables[binding];
        if (functions.contains(name))
            text += "layout(set = 0, binding = " + std::to_string(binding) + ") uniform " + type + " " + name + "[];\n";
    }
    return text;
}

clang::QualType args_type(const clang::FunctionDecl& entry_point) {
    const clang::SourceLocation place = entry_point.getLocation();
    if (entry_point.isTemplated())
        refuse(place, "an entry point cannot be a template; call the template from a plain function");
    if (!entry_point.isExternallyVisible())
        refuse(place, "an entry point cannot be static or in an unnamed namespace; make it inline");
    if (entry_point.getReturnType()->isVoidType() && entry_point.getNumParams() == 1) {
        const clang::QualType parameter = entry_point.getParamDecl(0)->getType();
        const clang::QualType args = parameter.getNonReferenceType();
        if (parameter->isLValueReferenceType() && args.isConstQualified() && is_plain_struct(args)) return args;
    }
    refuse(place, "an entry point has the form 'void name(const Args&)', where Args is a struct");
}

std::array<std::uint64_t, 3> group_size_of(const clang::FunctionDecl& entry_point) {
    std::array<std::uint64_t, 3> size{};
    auto side = size.begin();
    for (const clang::Expr* argument : find_annotation(entry_point, kComputeMark)->args()) {
        const auto value = argument->getIntegerConstantExpr(entry_point.getASTContext());
        *side++ = value ? value->getLimitedValue(kMaxGroupInvocations + 1) : 0;
    }
    const std::uint64_t invocations = size[0] * size[1] * size[2];
    if (invocations == 0 || invocations > kMaxGroupInvocations) {
        refuse(entry_point.getLocation(),
               "a group has from 1 to " + std::to_string(kMaxGroupInvocations) + " invocations");
    }
    return size;
}

const clang::FunctionDecl& filter_of(const clang::FunctionDecl& entry_point) {
    const clang::Expr* argument = *find_annotation(entry_point, kRaysMark)->args_begin();
    const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(argument->IgnoreParenImpCasts());
    const clang::FunctionDecl* filter = named != nullptr ? named->getDecl()->getAsFunction() : nullptr;
    if (filter == nullptr || !filter->getReturnType()->isBooleanType() || filter->getNumParams() != 1 ||
        !entry_point.getASTContext().hasSameType(filter->getParamDecl(0)->getType(),
                                                 entry_point.getParamDecl(0)->getType())) {
        refuse(entry_point.getLocation(),
               "a filter has the form 'bool name(const Args&)', with the entry point's Args");
    }
    return *filter;
}

void check_stage(Stage stage, const std::string& definitions, clang::SourceLocation place) {
    const auto uses = [&](std::initializer_list<const char*> names) {
        return std::ranges::any_of(names, [&](const char* name) { return definitions.contains(name); });
    };
    if (stage == Stage::compute && uses({"sl_hit.", "gl_LaunchIDEXT"}))
        refuse(place, "a compute shader cannot trace rays; mark it SL_RAY_GENERATION");
    if (stage == Stage::any_hit && uses({"traceRayEXT("})) refuse(place, "a filter cannot trace rays");
    if (stage != Stage::compute &&
        uses({"gl_GlobalInvocation", "gl_LocalInvocation", "gl_WorkGroup", "gl_NumWork", "\nshared "}))
        refuse(place, "a shader that traces rays has no group; find its place with launch_id()");
}

/// `entry` gains the GLSL in which `function` is given the push constants.
Entry with_glsl(Entry entry, const clang::FunctionDecl& function, clang::QualType args) {
    const clang::SourceLocation place = function.getLocation();
    Module module{function.getASTContext()};
    const std::string block = module.types().block_body("PushConstants", args, place);
    entry.args_bytes = module.types().size_of(args);
    if (entry.args_bytes > kMaxArgsBytes) {
        refuse(place, "the arguments take " + std::to_string(entry.args_bytes) + " bytes, but push constants hold " +
                          std::to_string(kMaxArgsBytes) + "; put some behind a Ptr");
    }

    const Binding binding{Binding::Kind::global, {.base = "args.value", .storage = Storage::constant}};
    const std::string call = module.function(function, {binding}, {}).name + "()";
    const std::string body = entry.stage == Stage::any_hit
                                 ? std::string{"sl_hit = "} + kThisHit + "; if (!" + call + ") ignoreIntersectionEXT;"
                                 : call + ";";
    const std::string definitions = module.definitions();
    check_stage(entry.stage, definitions, place);
    entry.glsl = preamble(entry, definitions) + module.types().declarations() +
                 "layout(push_constant, scalar) uniform " + block + " args;\n" + definitions +
                 module.line_directive(place) + "void main() { " + body + " }\n";
    entry.layouts = module.types().layouts();
    return entry;
}

Entry fixed_stage(const std::string& name, Stage stage, const std::string& body) {
    Entry entry{.name = name, .stage = stage};
    entry.glsl = preamble(entry, "") + "void main() { " + body + "; }\n";
    return entry;
}

}  // namespace

Entry translate_entry_point(const clang::FunctionDecl& entry_point) {
    const clang::QualType args = args_type(entry_point);
    Entry entry{.name = entry_point.getNameAsString(), .qualified_name = entry_point.getQualifiedNameAsString()};
    if (find_annotation(entry_point, kComputeMark)) {
        entry.group_size = group_size_of(entry_point);
    } else {
        entry.stage = Stage::ray_generation;
        entry.ray_stages = {fixed_stage(entry.name, Stage::miss, "sl_hit.along.x = -1.0"),
                            fixed_stage(entry.name, Stage::closest_hit, std::string{"sl_hit = "} + kThisHit),
                            with_glsl({.name = entry.name, .stage = Stage::any_hit}, filter_of(entry_point), args)};
    }
    return with_glsl(std::move(entry), entry_point, args);
}

}  // namespace sprawl::shaderc
