// Operators on scalars, vectors and Ptr.

#include "translate/function_writer.h"

namespace sprawl::shaderc {
namespace {

bool is_signed_remainder(const std::string& symbol, clang::QualType type) {
    return symbol == "%" && lane_type(type)->isSignedIntegerOrEnumerationType();
}

/// What a shader::detail::Count was made from.
const clang::Expr* integer_in(const clang::Expr& count) {
    const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(count.IgnoreImplicit());
    if (made == nullptr || made->getNumArgs() != 2)
        refuse(count.getExprLoc(), "a Ptr is moved by an integer; write one");
    return made->getArg(0);
}

Value unwritable(Value value) {
    value.storage = Storage::copy;
    return value;
}

}  // namespace

Value FunctionWriter::unary(const clang::UnaryOperator& node) {
    const Place place = node.getExprLoc();
    const bool is_this = llvm::isa<clang::CXXThisExpr>(node.getSubExpr()->IgnoreParenImpCasts());
    if (node.getOpcode() == clang::UO_Deref && is_this) return expression(node.getSubExpr());
    types_.name(node.getType(), place);
    types_.name(node.getSubExpr()->getType(), place);

    const Value value = expression(node.getSubExpr());
    const std::string symbol = clang::UnaryOperator::getOpcodeStr(node.getOpcode()).str();
    if (node.isIncrementDecrementOp()) write_to(value, place);
    const Value result = Value::operation(node.isPostfix() ? value.operand() + symbol : symbol + value.operand());
    return node.isGLValue() ? unwritable(result) : result;
}

Value FunctionWriter::binary(const clang::BinaryOperator& node) {
    const Place place = node.getExprLoc();
    const std::string symbol = node.getOpcodeStr().str();
    if (const auto* compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&node)) {
        return assign(*node.getLHS(), symbol.substr(0, symbol.size() - 1), *node.getRHS(),
                      compound->getComputationResultType());
    }
    if (node.isAssignmentOp()) return assign(*node.getLHS(), "", *node.getRHS(), node.getType());
    if (node.getOpcode() == clang::BO_Cmp) refuse(place, "<=> is not supported in shaders; use < and ==");

    const std::vector<Value> values = operands({node.getLHS(), node.getRHS()}, node.isLogicalOp() || node.isCommaOp());
    if (node.isCommaOp()) return unwritable({call_text("", {values[0].text(), values[1].text()})});
    types_.name(node.getLHS()->getType(), place);
    return arithmetic(symbol, values[0], values[1], node.getType(), place);
}

Value FunctionWriter::conditional(const clang::ConditionalOperator& node) {
    if (node.getType()->isVoidType()) refuse(node.getExprLoc(), "?: needs a value in a shader; use if");
    types_.name(node.getType(), node.getExprLoc());
    const std::vector<Value> values = operands({node.getCond(), node.getTrueExpr(), node.getFalseExpr()}, true);
    const Value result =
        Value::operation(values[0].operand() + " ? " + values[1].operand() + " : " + values[2].operand());
    return node.isLValue() ? unwritable(result) : result;
}

Value FunctionWriter::arithmetic(const std::string& symbol, const Value& left, const Value& right, clang::QualType type,
                                 Place place) {
    if (const auto shape = vector_shape(type); shape && shape->lane->isBooleanType()) {
        if (symbol != "&" && symbol != "|" && symbol != "^")
            refuse(place, "a vector of bools has only &, |, ^ and !; convert it to int2, int3 or int4");
        const std::string bits = "uvec" + std::to_string(shape->size);
        return {call_text(types_.name(type, place),
                          {call_text(bits, {left.text()}) + " " + symbol + " " + call_text(bits, {right.text()})})};
    }
    if (!is_signed_remainder(symbol, type))
        return Value::operation(left.operand() + " " + symbol + " " + right.operand());
    const std::string name = types_.name(type, place);
    return {
        call_text(module_.remainder_function(name), {call_text(name, {left.text()}), call_text(name, {right.text()})})};
}

Value FunctionWriter::assign(const clang::Expr& target, const std::string& symbol, const clang::Expr& source,
                             clang::QualType working_type) {
    const Place place = target.getExprLoc();
    const std::size_t first = accesses_.end();
    const Value left = expression(&target);
    const std::size_t second = accesses_.end();
    Value right = expression(&source);
    // The first access is the target itself, which is written last in both languages.
    accesses_.require_independent(first + (left.is_variable() ? 1 : 0), second, place);
    write_to(left, place);

    if (!symbol.empty() && !vector_shape(source.getType()))
        right = convert(right, source.getType(), lane_type(working_type), place);
    const bool is_converted = types_.name(working_type, place) != types_.name(target.getType(), place);
    const bool is_logical = !symbol.empty() && lane_type(working_type)->isBooleanType();
    if (!is_converted && !is_logical && !is_signed_remainder(symbol, working_type)) {
        return unwritable(Value::operation(left.operand() + " " + symbol + "= " + right.text()));
    }
    // The target has to be written out twice.
    if (accesses_.has_change(first, second)) {
        refuse(place, "the target of this " + symbol + "= has a side effect; give that its own statement");
    }
    const Value result =
        arithmetic(symbol, convert(left, target.getType(), working_type, place), right, working_type, place);
    return unwritable(
        Value::operation(left.operand() + " = " + convert(result, working_type, target.getType(), place).text()));
}

void FunctionWriter::write_to(const Value& target, Place place) {
    if (!target.is_variable() && target.storage != Storage::buffer) {
        refuse(place, "on the GPU this would change only a copy; name the variable itself, and each lane once");
    }
    accesses_.change(target);
}

Value FunctionWriter::vector_operator(const Call& call) {
    const clang::OverloadedOperatorKind kind = call.callee.getOverloadedOperator();
    const std::string symbol = clang::getOperatorSpelling(kind);
    const clang::Expr& first = *call.arguments.front();
    const clang::Expr& last = *call.arguments.back();
    if (kind == clang::OO_Subscript) return element(first, last, call.result);
    if (clang::CXXOperatorCallExpr::isAssignmentOp(kind))
        return assign(first, symbol.substr(0, symbol.size() - 1), last, first.getType());

    std::vector<Value> values = operands(call.arguments);
    if (values.size() == 1) return Value::operation(symbol + values[0].operand());
    if (!vector_shape(first.getType())) values[0] = convert(values[0], first.getType(), call.result, call.place);
    if (!vector_shape(last.getType()))
        values[1] = convert(values[1], last.getType(), lane_type(call.result), call.place);
    return arithmetic(symbol, values[0], values[1], call.result, call.place);
}

Value FunctionWriter::buffer_member(const Call& call, Value buffer, clang::QualType element) {
    const clang::OverloadedOperatorKind kind = call.callee.getOverloadedOperator();
    if (kind == clang::OO_None) return {"uint(" + buffer.base + ".items.length())"};
    buffer.storage = kind != clang::OO_Subscript || element.isConstQualified() ? Storage::constant : Storage::shared;
    if (kind != clang::OO_Subscript) return buffer;
    buffer.base += ".items";
    accesses_.use(buffer);
    Step step{.index = expression(call.arguments[1]).text()};
    if (const auto known = fold(*call.arguments[1])) step.ordinal = known->getInt().getZExtValue();
    return buffer.select(std::move(step));
}

Value FunctionWriter::pointer_operator(const Call& call) {
    const clang::QualType pointee = *pointee_of(call.arguments[0]->getType());
    std::vector<const clang::Expr*> nodes = call.arguments;
    if (nodes.size() > 1) nodes[1] = integer_in(*nodes[1]);
    const std::vector<Value> values = operands(nodes);
    std::string address = values[0].operand();
    if (values.size() > 1) {
        types_.name(pointee, call.place);
        address +=
            " + " + call_text("uint64_t", {values[1].text()}) + " * " + std::to_string(types_.size_of(pointee)) + "ul";
    }
    if (call.callee.getOverloadedOperator() == clang::OO_Plus) return Value::operation(address);
    return in_buffer(address, pointee, pointee.isConstQualified(), call.place);
}

}  // namespace sprawl::shaderc
