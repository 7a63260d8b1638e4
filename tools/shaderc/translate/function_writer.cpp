// A function's signature and its variables.

#include "translate/function_writer.h"

#include "translate/annotations.h"

namespace sprawl::shaderc {

std::string FunctionWriter::write(const std::string& name, const std::vector<Binding>& bindings) {
    const Place place = function_.getLocation();
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function_);
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function_);
    clang::QualType result = function_.getReturnType().getNonReferenceType();
    std::vector<std::string> parameters;
    auto binding = bindings.begin();

    if (constructor != nullptr) {
        result = constructor->getFunctionObjectParameterType();
    } else if (method != nullptr && method->isImplicitObjectMemberFunction()) {
        self_ = bind_parameter("self", method->getFunctionObjectParameterType(), *binding++, parameters);
    }
    for (const clang::ParmVarDecl* parameter : function_.parameters()) {
        if (is_call_site(parameter->getType())) continue;
        variables_[parameter] =
            bind_parameter(parameter->getName(), parameter->getType().getNonReferenceType(), *binding++, parameters);
    }
    const std::string head = types_.name(result, place) + " " + call_text(name, parameters);

    if (constructor != nullptr) initialise_members(*constructor);
    const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function_.getBody());
    if (body == nullptr) refuse(place, "this kind of function is not supported in shaders; give it a plain body");
    for (const clang::Stmt* inner : body->body()) statement(inner);
    if (constructor != nullptr) line("return " + self_->text() + ";");
    return "\n" + module_.line_directive(place) + head + " {\n" + text_ + "}\n";
}

Value FunctionWriter::bind_parameter(llvm::StringRef name, clang::QualType type, Binding binding,
                                     std::vector<std::string>& parameters) {
    using enum Binding::Kind;
    if (binding.kind == global) {
        for (Step& step : binding.global.steps) {
            if (step.is_run_time_index())
                parameters.push_back("uint " + (step.index = names_.make(name.str() + "_index")));
        }
        return binding.global;
    }
    const Place place = function_.getLocation();
    const std::string identifier = names_.make(name);
    if (binding.kind == address || binding.kind == read_only_address) {
        parameters.push_back("uint64_t " + identifier);
        return in_buffer(identifier, type, binding.kind == read_only_address, place);
    }
    parameters.push_back((binding.kind == copy_back ? "inout " : "") + types_.name(type, place) + " " + identifier);
    return {.base = identifier, .storage = Storage::local};
}

void FunctionWriter::initialise_members(const clang::CXXConstructorDecl& constructor) {
    const Place place = constructor.getLocation();
    const clang::QualType type = constructor.getFunctionObjectParameterType();
    self_ = new_local("self", types_.name(type, place), types_.zero(type, place));
    for (const clang::CXXCtorInitializer* initialiser : constructor.inits()) {
        const clang::Expr* source = initialiser->getInit();
        if (does_nothing(source)) continue;
        if (const auto* in_class = llvm::dyn_cast<clang::CXXDefaultInitExpr>(source)) source = in_class->getExpr();
        const clang::FieldDecl* field = initialiser->getMember();
        const std::string target = self_->text() + (field != nullptr ? "." + types_.field_name(*field, place) : "");
        line(target + " = " + expression(source).text() + ";");
    }
}

void FunctionWriter::declare(const clang::VarDecl& variable) {
    const Place place = variable.getLocation();
    if (llvm::isa<clang::DecompositionDecl>(variable))
        refuse(place, "structured bindings are not supported in shaders; name the members");
    if (const auto resource = variable.hasInit() ? bound_resource(*variable.getInit()) : std::nullopt) {
        variables_[&variable] = *resource;
        return;
    }
    if (variable.getType()->isReferenceType()) return declare_reference(variable, expression(variable.getInit()));
    // These become globals where they are used.
    if (variable.isConstexpr() || variable.hasGlobalStorage()) return;

    const std::string type =
        (find_annotation(variable, kPreciseMark) ? "precise " : "") + types_.name(variable.getType(), place);
    const std::string initial = does_nothing(variable.getInit()) ? "" : expression(variable.getInit()).text();
    variables_[&variable] = new_local(variable.getName(), type, initial);
}

// A reference is another name for its target, whose address or indices are fixed here.
void FunctionWriter::declare_reference(const clang::VarDecl& variable, Value target) {
    const Place place = variable.getLocation();
    const clang::QualType type = variable.getType().getNonReferenceType();
    if (const auto address = target.part_address()) {
        target =
            in_buffer(new_local(variable.getName(), "uint64_t", *address).text(), type, target.is_read_only, place);
    } else if (target.is_variable() || target.storage == Storage::constant) {
        for (Step& step : target.steps) {
            if (step.is_run_time_index())
                step.index = new_local("index", "uint", call_text("uint", {step.index})).text();
        }
    } else if (target.storage == Storage::temporary) {
        target = new_local(variable.getName(), types_.name(type, place), target.text());
    } else {
        refuse(place, "this reference would be a copy on the GPU; declare a value instead");
    }
    variables_[&variable] = std::move(target);
}

Value FunctionWriter::new_local(llvm::StringRef name, const std::string& type, const std::string& initial) {
    const std::string identifier = names_.make(name);
    line(type + " " + identifier + (initial.empty() ? "" : " = " + initial) + ";");
    return {.base = identifier, .storage = Storage::local};
}

Value FunctionWriter::in_buffer(std::string address, clang::QualType type, bool is_read_only, Place place) {
    return {.base = call_text(types_.reference_to(type, is_read_only, place), {address}) + ".value",
            .storage = Storage::buffer,
            .address = std::move(address),
            .is_read_only = is_read_only};
}

void FunctionWriter::line(const std::string& text) {
    constexpr std::size_t kIndent = 4;
    text_ += std::string(depth_ * kIndent, ' ') + text + "\n";
}

}  // namespace sprawl::shaderc
