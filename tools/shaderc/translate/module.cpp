#include "translate/module.h"

#include "translate/annotations.h"
#include "translate/function_writer.h"
#include "translate/refusal.h"

#include <clang/Basic/SourceManager.h>

namespace sprawl::shaderc {
namespace {

/// `operator*` becomes `operator_Star`.
std::string function_name(const clang::FunctionDecl& function) {
    constexpr const char* kOperators[] = {
        "",
#define OVERLOADED_OPERATOR(name, ...) #name,
#include <clang/Basic/OperatorKinds.def>
    };
    return function.isOverloadedOperator() ? std::string{"operator_"} + kOperators[function.getOverloadedOperator()]
                                           : function.getNameAsString();
}

}  // namespace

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

    Function result{.name = function_names_.make(function_name(*definition))};
    try {
        FunctionWriter writer{*this, *definition};
        const std::string text = writer.write(result.name, bindings);
        function_text_ += text;
        result.accesses = writer.accesses().beyond_locals();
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
        require_stage_for("shared", place);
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
    declare(type + " " + call_text(name, {type + " a", type + " b"}) + " { return a - b * (a / b); }\n");
    return name;
}

std::string Module::copy_of_constant(const std::string& text, clang::QualType type, clang::SourceLocation place) {
    if (type->isScalarType() || types_.is_fit_for_buffer(type)) return text;
    const std::string name = types_.name(type, place);
    declare(name + " sl_copy(" + name + " value) { return value; }\n");
    return call_text("sl_copy", {text});
}

void Module::declare(const std::string& text) {
    if (declared_.insert(text).second) global_text_ += text;
}

void Module::require_stage_for(llvm::StringRef pattern, clang::SourceLocation place) const {
    const auto uses = [&](std::initializer_list<const char*> names) {
        return std::ranges::any_of(names, [&](const char* name) { return pattern.contains(name); });
    };
    const bool traces = stage_ == Stage::ray_generation || stage_ == Stage::any_hit;
    if (stage_ == Stage::any_hit && uses({"traceRayEXT("}))
        refuse(place, "a filter cannot trace rays; trace them in the entry point");
    if (!traces && uses({"sl_hit.", "gl_LaunchIDEXT", "traceRayEXT("})) {
        refuse(place, stage_ == Stage::compute ? "a compute shader cannot trace rays; mark it SL_RAY_GENERATION"
                                               : "a draw cannot trace rays; trace them first, with SL_RAY_GENERATION");
    }
    if (stage_ != Stage::compute &&
        uses({"gl_GlobalInv", "gl_LocalInv", "gl_WorkGroup", "gl_NumWork", "shared", "arrier("})) {
        refuse(place, traces ? "a shader that traces rays has no group; find its place with launch_id()"
                             : "a vertex or fragment shader has no group; use its input, or SL_COMPUTE");
    }
    if (stage_ != Stage::vertex && uses({"gl_VertexIndex", "gl_InstanceIndex"}))
        refuse(place, "only a vertex shader has a vertex and an instance; return them from it");
    if (stage_ != Stage::fragment && uses({"dFd", "demote", "gl_FrontFacing"}))
        refuse(place, "only a fragment shader has derivatives, a face and discard(); mark it SL_FRAGMENT");
}

std::string Module::line_directive(clang::SourceLocation place) const {
    const clang::PresumedLoc position = context_.getSourceManager().getPresumedLoc(place);
    if (position.isInvalid()) return "";
    return "#line " + std::to_string(position.getLine()) + " \"" + position.getFilename() + "\"\n";
}

}  // namespace sprawl::shaderc
