// Calls, and how references cross them.

#include "translate/annotations.h"
#include "translate/function_writer.h"
#include "translate/resources.h"

namespace sprawl::shaderc {
namespace {

bool is_vector_operator(const clang::FunctionDecl& function) {
    const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(function.getEnclosingNamespaceContext());
    return function.isOverloadedOperator() && scope != nullptr && scope->getName() == "math_detail";
}

/// What a function of the form `T& f(...) { return place; }` returns; or null.
const clang::Expr* returned_place(const clang::FunctionDecl& function) {
    const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(function.getBody());
    if (!is_writable_reference(function.getReturnType()) || body == nullptr || body->size() != 1) return nullptr;
    const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(body->body_front());
    return exit != nullptr ? exit->getRetValue() : nullptr;
}

}  // namespace

bool is_writable_reference(clang::QualType type) {
    return type->isReferenceType() && !type.getNonReferenceType().isConstQualified();
}

std::vector<clang::QualType> parameter_types(const clang::FunctionDecl& function) {
    std::vector<clang::QualType> types;
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method != nullptr && method->isImplicitObjectMemberFunction() &&
        !llvm::isa<clang::CXXConstructorDecl>(method)) {
        types.push_back(method->getFunctionObjectParameterReferenceType());
    }
    for (const clang::ParmVarDecl* parameter : function.parameters()) types.push_back(parameter->getType());
    std::erase_if(types, is_call_site);
    return types;
}

Value FunctionWriter::call(const clang::CallExpr& node) {
    const Place place = node.getExprLoc();
    const clang::FunctionDecl* callee = node.getDirectCallee();
    if (callee == nullptr) refuse(place, "shaders have no function pointers; use a template parameter or a switch");
    if (callee->isVariadic()) refuse(place, "shaders cannot call a function that takes '...'; use a variadic template");
    Call resolved{*callee, {node.arg_begin(), node.arg_end()}, node.getType(), place};
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
    if (const auto* member_call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&node)) {
        resolved.arguments.insert(resolved.arguments.begin(), member_call->getImplicitObjectArgument());
    } else if (method != nullptr && method->isStatic() && llvm::isa<clang::CXXOperatorCallExpr>(node)) {
        resolved.arguments.erase(resolved.arguments.begin());
    }

    std::erase_if(resolved.arguments, [](const clang::Expr* argument) { return is_call_site(argument->getType()); });

    if (const auto pattern = intrinsic_pattern(*callee)) return intrinsic(resolved, *pattern);
    if (is_vector_operator(*callee)) return vector_operator(resolved);
    if (method != nullptr && !method->isStatic()) {
        const clang::Expr& object = *resolved.arguments[0];
        const clang::QualType owner = module_.context().getRecordType(method->getParent());
        if (method->isTrivial() && method->getOverloadedOperator() == clang::OO_Equal)
            return assign(object, "", *resolved.arguments[1], owner);
        if (llvm::isa<clang::CXXConversionDecl>(method) && vector_shape(owner)) return expression(&object).loaded();
        if (const auto resource = resource_type(owner); resource && !resource->may_be_bindless()) {
            if (const auto buffer = bound_resource(object)) return buffer_member(resolved, *buffer, resource->element);
        }
        if (method->isOverloadedOperator() && pointee_of(owner)) return pointer_operator(resolved);
    }
    return user_call(resolved);
}

Binding FunctionWriter::choose_binding(const Value& argument, clang::QualType parameter, Place place) {
    using enum Binding::Kind;
    if (argument.storage == Storage::resource) return {global, argument};
    if (!parameter->isReferenceType() || argument.storage == Storage::temporary) return {copy};
    const clang::QualType type = parameter.getNonReferenceType();
    const bool is_large = type->isArrayType() || is_plain_struct(type);

    if (argument.part_address() && !argument.is_read_only) return {address};
    if (argument.part_address() && is_large) return {read_only_address};
    if (argument.storage == Storage::constant && is_large && !argument.has_run_time_index()) return {global, argument};
    if (argument.storage == Storage::shared) return {global, argument};
    if (!is_writable_reference(parameter)) return {copy};

    if (argument.storage == Storage::buffer) {
        refuse(place,
               "on the GPU this reference would be a copy of memory that other invocations use; pass the whole "
               "vector, or return the value");
    }
    write_to(argument, place);
    return {copy_back};
}

// GLSL cannot return a reference, so the place is named where the call stands.
std::optional<Value> FunctionWriter::accessor(const Call& call, const std::vector<Value>& values) {
    constexpr std::size_t kDeepest = 32;
    const clang::Expr* place = returned_place(call.callee);
    if (place == nullptr || accessor_depth_ == kDeepest) return std::nullopt;
    const auto outer_variables = variables_;
    const auto outer_self = self_;
    const clang::FunctionDecl& definition = *call.callee.getDefinition();
    auto value = values.begin();
    if (values.size() > definition.getNumParams()) self_ = *value++;
    for (const clang::ParmVarDecl* parameter : definition.parameters()) {
        const bool is_copied = !parameter->getType()->isReferenceType() && value->storage != Storage::resource;
        variables_[parameter] = is_copied ? value->loaded() : *value;
        ++value;
    }
    ++accessor_depth_;
    Value result = expression(place);
    --accessor_depth_;
    variables_ = outer_variables;
    self_ = outer_self;
    return result;
}

Value FunctionWriter::user_call(const Call& call) {
    const std::size_t first_access = accesses_.end();
    const std::vector<Value> values = arguments(call);
    if (const clang::Expr* place = returned_place(call.callee); place != nullptr &&
                                                                !place->HasSideEffects(module_.context(), false) &&
                                                                !accesses_.has_change(first_access, accesses_.end())) {
        if (std::optional<Value> named = accessor(call, values)) return *named;
    }
    const std::vector<clang::QualType> parameters = parameter_types(call.callee);
    std::vector<Binding> bindings;
    std::vector<std::string> passed;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Place place = call.arguments[index]->getExprLoc();
        Binding& binding = bindings.emplace_back(choose_binding(values[index], parameters[index], place));
        if (binding.kind == Binding::Kind::copy || binding.kind == Binding::Kind::copy_back) {
            if (!parameters[index]->isReferenceType()) types_.name(parameters[index], place);
            passed.push_back(values[index].text());
        } else if (binding.kind != Binding::Kind::global) {
            passed.push_back(*values[index].part_address());
        } else {
            for (Step& step : binding.global.steps) {
                if (step.is_run_time_index()) passed.push_back(call_text("uint", {std::exchange(step.index, "")}));
            }
            if (is_writable_reference(parameters[index])) accesses_.change(values[index]);
        }
    }
    const Function function = module_.function(call.callee, bindings, call.place);
    accesses_.add(function.accesses);

    // A reference that became a copy must not go stale while the callee runs.
    for (std::size_t index = 0; index < values.size(); ++index) {
        for (std::size_t other = 0; other < values.size() && parameters[index]->isReferenceType(); ++other) {
            if (other != index && bindings[other].kind == Binding::Kind::copy_back &&
                values[index].may_overlap(values[other])) {
                refuse(call.arguments[index]->getExprLoc(),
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
