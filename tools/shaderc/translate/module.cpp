#include "translate/module.h"

#include "translate/annotations.h"
#include "translate/function_writer.h"
#include "translate/refusal.h"

#include <clang/Basic/SourceManager.h>

namespace sprawl::shaderc {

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
