#include "translate/function_writer.h"

#include <clang/AST/Attr.h>

namespace sprawl::shaderc {
namespace {

bool is_loop(const clang::Stmt& node) {
    return llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(node);
}

void refuse_condition_variable(const clang::VarDecl* variable) {
    if (variable != nullptr)
        refuse(variable->getLocation(), "a condition cannot declare a variable in a shader; declare it first");
}

}  // namespace

void FunctionWriter::statement(const clang::Stmt* node) {
    if (node == nullptr || llvm::isa<clang::NullStmt>(node)) return;
    if (llvm::isa<clang::CompoundStmt>(node)) return block("", node);
    text_ += module_.line_directive(node->getBeginLoc());

    if (const auto* effect = llvm::dyn_cast<clang::Expr>(node)) return line(expression(effect).text() + ";");
    if (const auto* branch = llvm::dyn_cast<clang::IfStmt>(node)) return if_statement(*branch);
    if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(node)) return switch_statement(*choice);
    if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(node)) return return_statement(*exit);
    if (is_loop(*node)) return loop(*node, "");
    if (llvm::isa<clang::BreakStmt>(node)) return line("break;");
    if (llvm::isa<clang::ContinueStmt>(node)) return line("continue;");
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(node)) {
        for (const clang::Decl* declaration : declarations->decls()) {
            if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) declare(*variable);
        }
        return;
    }
    if (const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(node)) {
        const bool is_unrolled = clang::hasSpecificAttr<clang::LoopHintAttr>(attributed->getAttrs());
        return is_unrolled ? loop(*attributed->getSubStmt(), "[[unroll]] ") : statement(attributed->getSubStmt());
    }
    if (llvm::isa<clang::SwitchCase>(node))
        refuse(node->getBeginLoc(), "a case label must stand directly inside its switch; move it out of the braces");
    refuse(node->getBeginLoc(), "this statement is not supported in shaders; use if, switch, for, while or do");
}

void FunctionWriter::block(const std::string& head, const clang::Stmt* body, const std::string& tail) {
    line(head + "{");
    ++depth_;
    if (const auto* compound = llvm::dyn_cast<clang::CompoundStmt>(body)) {
        for (const clang::Stmt* inner : compound->body()) statement(inner);
    } else {
        statement(body);
    }
    --depth_;
    line("}" + tail);
}

// Every variable has a name of its own, so init statements need no scope.
void FunctionWriter::if_statement(const clang::IfStmt& node) {
    if (node.isConsteval()) return statement(node.isNegatedConsteval() ? node.getThen() : node.getElse());
    statement(node.getInit());
    statement(node.getConditionVariableDeclStmt());
    if (node.isConstexpr()) return statement(*node.getNondiscardedCase(module_.context()));
    block("if (" + expression(node.getCond()).text() + ") ", node.getThen());
    if (node.getElse() != nullptr) block("else ", node.getElse());
}

void FunctionWriter::loop(const clang::Stmt& node, const std::string& hint) {
    const auto text_of = [this](const clang::Expr* part) { return part != nullptr ? expression(part).text() : ""; };
    if (const auto* counted = llvm::dyn_cast<clang::ForStmt>(&node)) {
        refuse_condition_variable(counted->getConditionVariable());
        statement(counted->getInit());
        const std::string condition = text_of(counted->getCond());
        block(hint + "for (; " + condition + "; " + text_of(counted->getInc()) + ") ", counted->getBody());
    } else if (const auto* tested_first = llvm::dyn_cast<clang::WhileStmt>(&node)) {
        refuse_condition_variable(tested_first->getConditionVariable());
        block(hint + "while (" + text_of(tested_first->getCond()) + ") ", tested_first->getBody());
    } else if (const auto* tested_last = llvm::dyn_cast<clang::DoStmt>(&node)) {
        block(hint + "do ", tested_last->getBody(), " while (" + text_of(tested_last->getCond()) + ");");
    } else {
        range_loop(llvm::cast<clang::CXXForRangeStmt>(node), hint);
    }
}

void FunctionWriter::range_loop(const clang::CXXForRangeStmt& node, const std::string& hint) {
    const clang::ConstantArrayType* array = module_.context().getAsConstantArrayType(node.getRangeInit()->getType());
    const clang::VarDecl& item = *node.getLoopVariable();
    if (array == nullptr ||
        !module_.context().hasSameUnqualifiedType(array->getElementType(), item.getType().getNonReferenceType())) {
        refuse(node.getBeginLoc(), "a range loop in a shader takes a C array, and a variable of its element type");
    }
    statement(node.getInit());
    statement(node.getRangeStmt());
    const Value range = variables_.at(llvm::cast<clang::VarDecl>(node.getRangeStmt()->getSingleDecl()));
    const std::string index = names_.make("index");
    line(hint + "for (uint " + index + " = 0u; " + index + " < " + std::to_string(array->getZExtSize()) + "u; ++" +
         index + ") {");
    ++depth_;
    const Value current = range.select({.index = index, .bytes = types_.size_of(array->getElementType())});
    declare_reference(item, item.getType()->isReferenceType() ? current : current.loaded());
    statement(node.getBody());
    --depth_;
    line("}");
}

void FunctionWriter::switch_statement(const clang::SwitchStmt& node) {
    const auto* body = llvm::dyn_cast<clang::CompoundStmt>(node.getBody());
    if (body == nullptr || types_.size_of(node.getCond()->getType()) != sizeof(std::uint32_t)) {
        refuse(node.getBeginLoc(), "a switch in a shader takes a 32-bit value and a body in braces");
    }
    statement(node.getInit());
    statement(node.getConditionVariableDeclStmt());
    line("switch (" + expression(node.getCond()).text() + ") {");
    for (const clang::Stmt* inner : body->body()) {
        while (const auto* label = llvm::dyn_cast<clang::SwitchCase>(inner)) {
            const auto* value = llvm::dyn_cast<clang::CaseStmt>(label);
            if (value != nullptr && value->caseStmtIsGNURange())
                refuse(value->getBeginLoc(), "case ranges are not supported in shaders; list the cases");
            line(value != nullptr ? "case " + expression(value->getLHS()).text() + ":" : "default:");
            inner = label->getSubStmt();
        }
        ++depth_;
        statement(inner);
        --depth_;
    }
    // GLSL wants a statement after the last label.
    if (!body->body_empty()) line("    break;");
    line("}");
}

void FunctionWriter::return_statement(const clang::ReturnStmt& node) {
    const clang::Expr* result = node.getRetValue();
    if (result != nullptr && !result->getType()->isVoidType()) return line("return " + expression(result).text() + ";");
    statement(result);
    line(llvm::isa<clang::CXXConstructorDecl>(function_) ? "return " + self_->text() + ";" : "return;");
}

}  // namespace sprawl::shaderc
