// Constructors and initialiser lists.

#include "translate/function_writer.h"

namespace sprawl::shaderc {

bool does_nothing(const clang::Expr* initialiser) {
    const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(initialiser);
    if (construction == nullptr) return initialiser == nullptr;
    return construction->getNumArgs() == 0 && construction->getConstructor()->isTrivial() &&
           !construction->requiresZeroInitialization();
}

Value FunctionWriter::construct(const clang::CXXConstructExpr& node, clang::QualType type) {
    const Place place = node.getExprLoc();
    const std::string name = types_.name(type, place);
    if (const clang::ConstantArrayType* array = module_.context().getAsConstantArrayType(type)) {
        return {call_text(name, std::vector(array->getZExtSize(), construct(node, array->getElementType()).text()))};
    }

    const clang::CXXConstructorDecl& constructor = *node.getConstructor();
    if (constructor.isCopyOrMoveConstructor()) {
        const Value source = expression(node.getArg(0));
        return source.storage == Storage::constant ? Value{module_.copy_of_constant(source.text(), type, place)}
                                                   : source.loaded();
    }
    if (node.getNumArgs() == 0 && (constructor.isTrivial() || pointee_of(type))) return {types_.zero(type, place)};

    const Call call{constructor, {node.arg_begin(), node.arg_end()}, type, place, node.isListInitialization()};
    if (!vector_shape(type)) return user_call(call);
    std::vector<std::string> lanes;
    for (const Value& value : operands(call.arguments, call.is_ordered)) lanes.push_back(value.text());
    return {call_text(name, lanes)};
}

Value FunctionWriter::aggregate(const clang::Expr& node, llvm::ArrayRef<const clang::Expr*> initialisers,
                                const clang::Expr* filler) {
    const Place place = node.getExprLoc();
    const clang::QualType type = node.getType();
    types_.name(type, place);
    if (type->isScalarType())
        return initialisers.empty() ? Value{types_.zero(type, place)} : expression(initialisers[0]);

    std::vector<std::string> parts;
    for (const clang::Expr* initialiser : initialisers) parts.push_back(expression(initialiser).text());
    const clang::ConstantArrayType* array = module_.context().getAsConstantArrayType(type);
    if (array != nullptr && parts.size() < array->getZExtSize())
        parts.resize(array->getZExtSize(), expression(filler).text());
    return {types_.aggregate(type, parts, place)};
}

}  // namespace sprawl::shaderc
