// Calls, and how references cross them.

#include "translate/annotations.h"
#include "translate/function_writer.h"

namespace sprawl::shaderc {
namespace {

bool is_vector_operator(const clang::FunctionDecl& function) {
    const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(function.getEnclosingNamespaceContext());
    return function.isOverloadedOperator() && scope != nullptr && scope->getName() == "math_detail";
}

bool is_writable_reference(clang::QualType type) {
    return type->isReferenceType() && !type.getNonReferenceType().isConstQualified();
}

/// With a method's object first, as a reference.
std::vector<clang::QualType> parameter_types(const clang::FunctionDecl& function) {
    std::vector<clang::QualType> types;
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method != nullptr && method->isImplicitObjectMemberFunction() &&
        !llvm::isa<clang::CXXConstructorDecl>(method)) {
        types.push_back(method->getFunctionObjectParameterReferenceType());
    }
    for (const clang::ParmVarDecl* parameter : function.parameters()) types.push_back(parameter->getType());
    return types;
}

}  // namespace

Value FunctionWriter::call(const clang::CallExpr& node) {
    const Place place = node.getExprLoc();
    const clang::FunctionDecl* callee = node.getDirectCallee();
    if (callee == nullptr) refuse(place, "shaders have no function pointers; use a template parameter or a switch");
    if (callee->isVariadic()) refuse(place, "shaders cannot call a function that takes '...'");
    Call resolved{*callee, {node.arg_begin(), node.arg_end()}, node.getType(), place};
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
    if (const auto* member_call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&node)) {
        resolved.arguments.insert(resolved.arguments.begin(), member_call->getImplicitObjectArgument());
    } else if (method != nullptr && method->isStatic() && llvm::isa<clang::CXXOperatorCallExpr>(node)) {
        resolved.arguments.erase(resolved.arguments.begin());
    }

    if (const auto pattern = intrinsic_pattern(*callee)) return intrinsic(resolved, *pattern);
    if (is_vector_operator(*callee)) return vector_operator(resolved);
    if (method != nullptr && !method->isStatic()) {
        const clang::Expr& object = *resolved.arguments[0];
        const clang::QualType owner = module_.context().getRecordType(method->getParent());
        if (method->isTrivial() && method->getOverloadedOperator() == clang::OO_Equal)
            return assign(object, "", *resolved.arguments[1], owner);
        if (llvm::isa<clang::CXXConversionDecl>(method) && vector_shape(owner)) return expression(&object).loaded();
        if (method->isOverloadedOperator() && pointee_of(owner)) return pointer_operator(resolved);
    }
    return user_call(resolved);
}

Value FunctionWriter::intrinsic(const Call& call, llvm::StringRef pattern) {
    // Arguments that the pattern leaves out, such as a call's place, are for the CPU alone.
    std::vector<const clang::Expr*> arguments = call.arguments;
    while (!arguments.empty() && !pattern.contains("$" + std::to_string(arguments.size() - 1))) arguments.pop_back();
    const std::vector<Value> values = operands(arguments);
    types_.name(call.result, call.place);
    uses_shared_memory_ |= pattern.contains("barrier");

    const std::vector<clang::QualType> parameters = parameter_types(call.callee);
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!is_writable_reference(parameters[index])) continue;
        if (values[index].storage != Storage::buffer && values[index].storage != Storage::shared) {
            refuse(arguments[index]->getExprLoc(), "an atomic's target must be in a buffer or in SL_SHARED memory");
        }
        accesses_.change(values[index]);
    }
    if (pattern == "$0") return values[0].loaded();

    std::string text;
    while (!pattern.empty()) {
        if (pattern.consume_front("$R($")) {
            const int index = pattern.front() - '0';
            text += convert(values[index], arguments[index]->getType(), call.result, call.place).text();
            pattern = pattern.drop_front(std::string_view{"0)"}.size());
        } else {
            const bool is_argument = pattern.consume_front("$");
            text += is_argument ? values[pattern.front() - '0'].text() : pattern.take_front().str();
            pattern = pattern.drop_front();
        }
    }
    return {text};
}

Binding FunctionWriter::choose_binding(const Value& argument, clang::QualType parameter, Place place) {
    using enum Binding::Kind;
    if (!parameter->isReferenceType() || argument.storage == Storage::temporary) return {copy};
    const clang::QualType type = parameter.getNonReferenceType();
    const bool is_large = type->isArrayType() || is_plain_struct(type);

    if (argument.part_address() && !argument.is_read_only) return {address};
    if (argument.part_address() && is_large) return {read_only_address};
    if (argument.storage == Storage::constant && is_large && !argument.has_run_time_index()) return {global, argument};
    if (argument.storage == Storage::shared && !argument.has_run_time_index()) return {global, argument};
    if (!is_writable_reference(parameter)) return {copy};

    if (argument.storage == Storage::shared || argument.storage == Storage::buffer) {
        refuse(place,
               "on the GPU this reference would be a copy of memory that other invocations use; pass the whole array "
               "or vector, or return the value");
    }
    write_to(argument, place);
    return {copy_back};
}

Value FunctionWriter::user_call(const Call& call) {
    const std::vector<Value> values = operands(call.arguments, call.is_ordered);
    const std::vector<clang::QualType> parameters = parameter_types(call.callee);
    std::vector<Binding> bindings;
    std::vector<std::string> passed;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Place place = call.arguments[index]->getExprLoc();
        if (!parameters[index]->isReferenceType()) types_.name(parameters[index], place);
        const Binding::Kind kind = bindings.emplace_back(choose_binding(values[index], parameters[index], place)).kind;
        if (kind == Binding::Kind::copy || kind == Binding::Kind::copy_back) {
            passed.push_back(values[index].text());
        } else if (kind != Binding::Kind::global) {
            passed.push_back(*values[index].part_address());
        } else if (is_writable_reference(parameters[index])) {
            accesses_.change(values[index]);
        }
    }
    const Function function = module_.function(call.callee, bindings, call.place);
    uses_shared_memory_ |= function.uses_shared_memory;
    if (function.changes_memory) accesses_.change({.storage = Storage::buffer});

    // A reference that became a copy must not go stale while the callee runs.
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Binding::Kind kind = bindings[index].kind;
        if (!parameters[index]->isReferenceType() || (kind != Binding::Kind::copy && kind != Binding::Kind::copy_back))
            continue;
        const Place place = call.arguments[index]->getExprLoc();
        if (values[index].storage == Storage::shared && function.uses_shared_memory) {
            refuse(place,
                   "on the GPU this reference would be a copy of shared memory that the function may change; pass by "
                   "value");
        }
        for (std::size_t other = 0; other < values.size(); ++other) {
            if (other != index && bindings[other].kind == Binding::Kind::copy_back &&
                values[index].may_overlap(values[other])) {
                refuse(place,
                       "two references in this call may name the same object, but on the GPU each is a copy; pass one "
                       "by value");
            }
        }
    }
    const bool returns_reference = call.callee.getReturnType()->isReferenceType();
    return {.base = call_text(function.name, passed),
            .storage = returns_reference ? Storage::copy : Storage::temporary};
}

}  // namespace sprawl::shaderc
