#pragma once

#include "translate/access_log.h"
#include "translate/module.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace sprawl::shaderc {

/// Translates one function. Every call may throw a Refusal.
class FunctionWriter {
public:
    FunctionWriter(Module& module, const clang::FunctionDecl& function)
        : module_{module}, types_{module.types()}, function_{function} {}

    std::string write(const std::string& name, const std::vector<Binding>& bindings);
    [[nodiscard]] const AccessLog& accesses() const { return accesses_; }

private:
    using Place = clang::SourceLocation;

    /// A call of any form, with a method's object as its first argument.
    struct Call {
        const clang::FunctionDecl& callee;
        std::vector<const clang::Expr*> arguments;
        clang::QualType result;
        Place place;
        bool is_ordered = false;  ///< Braces evaluate from left to right.
    };

    // function_writer.cpp
    Value bind_parameter(llvm::StringRef name, clang::QualType type, Binding binding,
                         std::vector<std::string>& parameters);
    void initialise_members(const clang::CXXConstructorDecl& constructor);
    void declare(const clang::VarDecl& variable);
    void declare_reference(const clang::VarDecl& variable, Value target);
    Value new_local(llvm::StringRef name, const std::string& type, const std::string& initial);
    Value in_buffer(std::string address, clang::QualType type, bool is_read_only, Place place);
    void line(const std::string& text);

    // statements.cpp
    void statement(const clang::Stmt* node);
    void block(const std::string& head, const clang::Stmt* body, const std::string& tail = "");
    void if_statement(const clang::IfStmt& node);
    void loop(const clang::Stmt& node, const std::string& hint);
    void range_loop(const clang::CXXForRangeStmt& node, const std::string& hint);
    void switch_statement(const clang::SwitchStmt& node);
    void return_statement(const clang::ReturnStmt& node);

    // expressions.cpp
    Value expression(const clang::Expr* node);
    Value unfolded(const clang::Expr& node);
    [[nodiscard]] std::optional<clang::APValue> fold(const clang::Expr& node) const;
    Value variable(const clang::ValueDecl& declaration, Place place);
    Value member(const clang::MemberExpr& node);
    Value element(const clang::Expr& object, const clang::Expr& index, clang::QualType type);
    Value cast(const clang::CastExpr& node);
    Value convert(const Value& value, clang::QualType from, clang::QualType to, Place place);
    std::vector<Value> operands(const std::vector<const clang::Expr*>& nodes, bool is_ordered = false);
    /// What a node names, if that is a bound resource.
    [[nodiscard]] std::optional<Value> bound_resource(const clang::Expr& node) const;
    /// As operands(), and they may be bound resources.
    std::vector<Value> arguments(const Call& call);

    // operators.cpp
    Value unary(const clang::UnaryOperator& node);
    Value binary(const clang::BinaryOperator& node);
    Value conditional(const clang::ConditionalOperator& node);
    Value arithmetic(const std::string& symbol, const Value& left, const Value& right, clang::QualType type,
                     Place place);
    /// `symbol` is empty for `=`, "+" for `+=`, and so on; the operation is done in `working_type`.
    Value assign(const clang::Expr& target, const std::string& symbol, const clang::Expr& source,
                 clang::QualType working_type);
    Value vector_operator(const Call& call);
    Value pointer_operator(const Call& call);
    Value buffer_member(const Call& call, Value buffer, clang::QualType element);
    void write_to(const Value& target, Place place);

    // calls.cpp
    Value call(const clang::CallExpr& node);
    Value user_call(const Call& call);
    std::optional<Value> accessor(const Call& call, const std::vector<Value>& values);
    Binding choose_binding(const Value& argument, clang::QualType parameter, Place place);

    // intrinsics.cpp
    Value intrinsic(const Call& call, llvm::StringRef pattern);
    std::string substitute(const Call& call, const std::vector<Value>& values, llvm::StringRef& pattern);

    // construction.cpp
    Value construct(const clang::CXXConstructExpr& node, clang::QualType type);
    Value aggregate(const clang::Expr& node, llvm::ArrayRef<const clang::Expr*> initialisers,
                    const clang::Expr* filler);

    Module& module_;
    Types& types_;
    const clang::FunctionDecl& function_;
    Names names_{""};
    std::map<const clang::ValueDecl*, Value> variables_;
    std::optional<Value> self_;
    AccessLog accesses_;
    std::size_t accessor_depth_ = 0;
    std::string text_;
    std::size_t depth_ = 1;
};

bool is_writable_reference(clang::QualType type);
/// With a method's object first, as a reference, and with no call site.
std::vector<clang::QualType> parameter_types(const clang::FunctionDecl& function);

/// Whether a variable with this initialiser is left uninitialised.
bool does_nothing(const clang::Expr* initialiser);

}  // namespace sprawl::shaderc
