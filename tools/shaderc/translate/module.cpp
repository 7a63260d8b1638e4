#include "translate/module.h"

#include "translate/annotations.h"
#include "translate/function_writer.h"
#include "translate/refusal.h"

#include <clang/Basic/SourceManager.h>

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

std::string preamble(const Entry& entry, const std::string& functions) {
    std::string text = "#version 460\n";
    for (const std::string extension : kExtensions) text += "#extension " + extension + " : require\n";
    const auto [x, y, z] = entry.group_size;
    text += "layout(local_size_x = " + std::to_string(x) + ", local_size_y = " + std::to_string(y) +
            ", local_size_z = " + std::to_string(z) + ") in;\n";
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

}  // namespace

Entry Module::translate(const clang::FunctionDecl& entry_point) {
    const clang::SourceLocation place = entry_point.getLocation();
    const clang::QualType args = args_type(entry_point);
    const std::string block = types_.block_body("PushConstants", args, place);
    Entry entry{.name = entry_point.getNameAsString(),
                .qualified_name = entry_point.getQualifiedNameAsString(),
                .group_size = group_size_of(entry_point),
                .args_bytes = types_.size_of(args)};
    if (entry.args_bytes > kMaxArgsBytes) {
        refuse(place, "the arguments take " + std::to_string(entry.args_bytes) + " bytes, but push constants hold " +
                          std::to_string(kMaxArgsBytes) + "; put some behind a Ptr");
    }

    const Binding binding{Binding::Kind::global, {.base = "args.value", .storage = Storage::constant}};
    const Function body = function(entry_point, {binding}, {});
    entry.glsl = preamble(entry, function_text_) + types_.declarations() + "layout(push_constant, scalar) uniform " +
                 block + " args;\n" + global_text_ + function_text_ + line_directive(place) + "void main() { " +
                 body.name + "(); }\n";
    entry.layouts = types_.layouts();
    return entry;
}

Function Module::function(const clang::FunctionDecl& declaration, const std::vector<Binding>& bindings,
                          clang::SourceLocation call) {
    const clang::FunctionDecl* definition = nullptr;
    if (!declaration.hasBody(definition)) {
        refuse(call,
               "'" + declaration.getNameAsString() +
                   "' has no body that a shader can use; define it in a header, or use <sprawl/math/functions.h>");
    }
    std::string variant;
    for (const Binding& binding : bindings)
        variant += std::to_string(std::to_underlying(binding.kind)) + binding.global.text() + ",";
    if (const auto known = functions_.find({definition, variant}); known != functions_.end()) return known->second;
    if (!unfinished_.insert(definition).second) refuse(call, "shaders cannot recurse; use a loop");

    Function result{.name = function_names_.make(definition->getNameAsString())};
    try {
        FunctionWriter writer{*this, *definition};
        const std::string text = writer.write(result.name, bindings);
        function_text_ += text;
        result.uses_shared_memory = writer.uses_shared_memory();
        result.changes_memory = writer.changes_memory();
    } catch (Refusal& refusal) {
        if (call.isValid()) refusal.calls.push_back(call);
        throw;
    }
    unfinished_.erase(definition);
    return functions_[{definition, variant}] = result;
}

Value Module::global(const clang::VarDecl& variable, clang::SourceLocation place) {
    if (const auto known = globals_.find(variable.getCanonicalDecl()); known != globals_.end()) return known->second;
    const clang::QualType type = variable.getType();
    Value value{.base = global_names_.make(variable.getName())};
    if (find_annotation(variable, kSharedMark)) {
        value.storage = Storage::shared;
        global_text_ += "shared " + types_.name(type, place) + " " + value.base + ";\n";
    } else {
        const clang::VarDecl* initialised = nullptr;
        const bool is_constant = type.isConstant(context_) && variable.getAnyInitializer(initialised) != nullptr;
        const clang::APValue* contents = is_constant ? initialised->evaluateValue() : nullptr;
        if (contents == nullptr) {
            refuse(place,
                   "'" + variable.getNameAsString() +
                       "' is a global that may change; make it constexpr or SL_SHARED, or pass it as an argument");
        }
        value.storage = Storage::constant;
        global_text_ += "const " + types_.name(type, place) + " " + value.base + " = " +
                        types_.constant(*contents, type, place) + ";\n";
    }
    return globals_[variable.getCanonicalDecl()] = value;
}

std::string Module::remainder_function(const std::string& type) {
    const std::string name = "sl_remainder";
    if (remainder_types_.insert(type).second) {
        global_text_ += type + " " + call_text(name, {type + " a", type + " b"}) + " { return a - b * (a / b); }\n";
    }
    return name;
}

std::string Module::line_directive(clang::SourceLocation place) const {
    const clang::PresumedLoc position = context_.getSourceManager().getPresumedLoc(place);
    if (position.isInvalid()) return "";
    return "#line " + std::to_string(position.getLine()) + " \"" + position.getFilename() + "\"\n";
}

}  // namespace sprawl::shaderc
