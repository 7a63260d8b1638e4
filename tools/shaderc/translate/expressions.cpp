// The dispatch over expressions, and those that name or convert a value.

#include "translate/function_writer.h"

namespace sprawl::shaderc {
namespace {

/// What a node stands for, if it only wraps another.
const clang::Expr* wrapped_by(const clang::Expr& node) {
    if (const auto* parentheses = llvm::dyn_cast<clang::ParenExpr>(&node)) return parentheses->getSubExpr();
    if (const auto* full = llvm::dyn_cast<clang::FullExpr>(&node)) return full->getSubExpr();
    if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&node)) return temporary->getSubExpr();
    if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&node)) return argument->getExpr();
    if (const auto* parameter = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(&node))
        return parameter->getReplacement();
    if (const auto* rewritten = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(&node))
        return rewritten->getSemanticForm();
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(&node);
    return list != nullptr && list->isTransparent() ? list->getInit(0) : nullptr;
}

void refuse_if_bound(const Value& value, clang::SourceLocation place) {
    if (value.storage == Storage::resource) {
        refuse(place,
               "a bound resource can only be used or passed to a function; to store or choose textures, put them in "
               "the entry point's arguments");
    }
}

bool repeats_a_lane(llvm::StringRef swizzle) {
    return std::set(swizzle.begin(), swizzle.end()).size() < swizzle.size();
}

}  // namespace

Value FunctionWriter::expression(const clang::Expr* node) {
    if (const auto value = fold(*node)) return {types_.constant(*value, node->getType(), node->getExprLoc())};
    const std::size_t first_access = accesses_.end();
    const Value value = unfolded(*node);
    accesses_.narrow(first_access, value);
    // Copies, conversions and intrinsics all take their operand as const.
    if (node->getType().isConstQualified()) accesses_.load(value);
    return value;
}

std::optional<clang::APValue> FunctionWriter::fold(const clang::Expr& node) const {
    if (!node.isPRValue() || !(node.getType()->isIntegralOrEnumerationType() || node.getType()->isRealFloatingType()))
        return std::nullopt;
    clang::Expr::EvalResult result;
    if (!node.EvaluateAsRValue(result, module_.context()) || result.HasSideEffects || result.HasUndefinedBehavior)
        return std::nullopt;
    if (!result.Val.isInt() && !result.Val.isFloat()) return std::nullopt;
    return result.Val;
}

Value FunctionWriter::unfolded(const clang::Expr& node) {
    const Place place = node.getExprLoc();
    if (const clang::Expr* inner = wrapped_by(node)) return expression(inner);
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node)) return variable(*name->getDecl(), place);
    if (const auto* selection = llvm::dyn_cast<clang::MemberExpr>(&node)) return member(*selection);
    if (const auto* conversion = llvm::dyn_cast<clang::CastExpr>(&node)) return cast(*conversion);
    if (const auto* operation = llvm::dyn_cast<clang::UnaryOperator>(&node)) return unary(*operation);
    if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&node)) return binary(*operation);
    if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&node)) return conditional(*choice);
    if (const auto* invocation = llvm::dyn_cast<clang::CallExpr>(&node)) return call(*invocation);
    if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&node))
        return construct(*construction, node.getType());
    if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&node))
        return aggregate(node, list->inits(), list->getArrayFiller());
    if (const auto* list = llvm::dyn_cast<clang::CXXParenListInitExpr>(&node))
        return aggregate(node, list->getInitExprs(), list->getArrayFiller());
    if (llvm::isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(node))
        return {types_.zero(node.getType(), place)};
    if (const auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(&node)) {
        return element(*subscript->getBase()->IgnoreParenImpCasts(), *subscript->getIdx(), node.getType());
    }
    if (const auto* in_class = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&node)) {
        // Here `this` is the aggregate being made, which has no name in GLSL.
        const std::optional<Value> outer = std::exchange(self_, std::nullopt);
        const Value value = expression(in_class->getExpr());
        self_ = outer;
        return value;
    }
    if (llvm::isa<clang::CXXThisExpr>(node)) {
        if (!self_)
            refuse(place, "a default member initialiser in a shader cannot use another member; write a constructor");
        refuse_if_bound(*self_, place);
        accesses_.use(*self_);
        return *self_;
    }
    types_.name(node.getType(), place);
    refuse(place, std::string{"this expression ("} + node.getStmtClassName() +
                      ") is not supported in shaders; use variables, operators and calls");
}

Value FunctionWriter::variable(const clang::ValueDecl& declaration, Place place) {
    const auto local = variables_.find(&declaration);
    const auto* global = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (local == variables_.end() && global == nullptr)
        refuse(place, "'" + declaration.getNameAsString() + "' cannot be used as a value in a shader; call it");
    const Value value = local != variables_.end() ? local->second : module_.global(*global, place);
    refuse_if_bound(value, place);
    accesses_.use(value);
    return value;
}

// Before `->` there is only `this` or Ptr's operator, and both translate to the object itself.
Value FunctionWriter::member(const clang::MemberExpr& node) {
    const Place place = node.getExprLoc();
    const auto* field = llvm::dyn_cast<clang::FieldDecl>(node.getMemberDecl());
    if (field == nullptr) return variable(*node.getMemberDecl(), place);
    Value object = expression(node.getBase());

    const clang::RecordDecl* owner = field->getParent();
    while (owner->isAnonymousStructOrUnion() && llvm::isa<clang::RecordDecl>(owner->getParent()))
        owner = llvm::cast<clang::RecordDecl>(owner->getParent());
    if (!vector_shape(module_.context().getRecordType(owner))) {
        return object.select({.member = types_.field_name(*field, place),
                              .ordinal = field->getFieldIndex(),
                              .bytes = types_.offset_of(*field)});
    }
    if (field->isAnonymousStructOrUnion() || field->getType()->isArrayType()) return object;
    if (vector_shape(field->getType())) {
        if (repeats_a_lane(field->getName())) object = {.base = object.operand(), .storage = Storage::copy};
        return object.select({.member = field->getNameAsString()});
    }
    return object.select(
        {.member = field->getNameAsString(), .ordinal = field->getFieldIndex(), .bytes = types_.offset_of(*field)});
}

Value FunctionWriter::element(const clang::Expr& object, const clang::Expr& index, clang::QualType type) {
    const std::vector<Value> values = operands({&object, &index});
    const bool is_wide = types_.size_of(index.getType()) != sizeof(std::uint32_t);
    Step step{.index = is_wide ? call_text("uint", {values[1].text()}) : values[1].text(),
              .bytes = types_.size_of(type)};
    if (const auto known = fold(index)) step.ordinal = known->getInt().getZExtValue();
    return values[0].select(std::move(step));
}

Value FunctionWriter::cast(const clang::CastExpr& node) {
    const Place place = node.getExprLoc();
    const clang::Expr* source = node.getSubExpr();
    switch (node.getCastKind()) {
        case clang::CK_NoOp:
        case clang::CK_ConstructorConversion:
        case clang::CK_UserDefinedConversion:
        case clang::CK_DerivedToBase:
        case clang::CK_UncheckedDerivedToBase:
        case clang::CK_ToVoid:
            return expression(source);
        case clang::CK_LValueToRValue: {
            const Value object = expression(source);
            accesses_.load(object);
            return object.loaded();
        }
        case clang::CK_IntegralCast:
        case clang::CK_IntegralToBoolean:
        case clang::CK_IntegralToFloating:
        case clang::CK_FloatingCast:
        case clang::CK_FloatingToBoolean:
        case clang::CK_FloatingToIntegral:
            return convert(expression(source), source->getType(), node.getType(), place);
        default:
            types_.name(node.getType(), place);
            refuse(place, "this cast is not supported in shaders; use asuint(), asfloat() or Ptr::at_byte()");
    }
}

Value FunctionWriter::convert(const Value& value, clang::QualType from, clang::QualType to, Place place) {
    const std::string type = types_.name(to, place);
    return types_.name(from, place) == type ? value.loaded() : Value{call_text(type, {value.text()})};
}

std::optional<Value> FunctionWriter::bound_resource(const clang::Expr& node) const {
    if (const clang::Expr* inner = wrapped_by(node)) return bound_resource(*inner);
    if (const auto* conversion = llvm::dyn_cast<clang::CastExpr>(&node))
        return bound_resource(*conversion->getSubExpr());
    const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(&node);
    if (copy != nullptr && copy->getConstructor()->isCopyOrMoveConstructor()) return bound_resource(*copy->getArg(0));

    std::optional<Value> named = llvm::isa<clang::CXXThisExpr>(node) ? self_ : std::nullopt;
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    if (name != nullptr && variables_.contains(name->getDecl())) named = variables_.at(name->getDecl());
    return named && named->storage == Storage::resource ? named : std::nullopt;
}

std::vector<Value> FunctionWriter::arguments(const Call& call) {
    std::vector<const clang::Expr*> plain = call.arguments;
    std::erase_if(plain, [&](const clang::Expr* node) { return bound_resource(*node).has_value(); });
    std::vector<Value> values = operands(plain, call.is_ordered);
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
        if (const auto resource = bound_resource(*call.arguments[index]))
            values.insert(values.begin() + std::ptrdiff_t(index), *resource);
    }
    return values;
}

std::vector<Value> FunctionWriter::operands(const std::vector<const clang::Expr*>& nodes, bool is_ordered) {
    std::vector<Value> values;
    const std::size_t first = accesses_.end();
    for (const clang::Expr* node : nodes) {
        const std::size_t start = accesses_.end();
        values.push_back(expression(node));
        if (!is_ordered) accesses_.require_independent(first, start, node->getExprLoc());
    }
    return values;
}

}  // namespace sprawl::shaderc
