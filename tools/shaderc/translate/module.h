#pragma once

#include "entry.h"
#include "translate/access_log.h"
#include "translate/types.h"
#include "translate/value.h"

#include <set>

namespace sprawl::shaderc {

/// How an argument reaches its parameter. GLSL has no references, so a function is translated once for each set of
/// these.
struct Binding {
    enum class Kind {
        copy,
        copy_back,  ///< `inout`.
        address,    ///< Of a buffer's object.
        read_only_address,
        global,  ///< The function names `global` itself, and is passed only its run-time indices.
    };
    Kind kind = Kind::copy;
    Value global{};
};

struct Function {
    std::string name;
    std::vector<AccessLog::Access> accesses{};  ///< Those that its caller can notice.
};

/// The GLSL for one entry point: only what that reaches. Every call may throw a Refusal.
class Module {
public:
    Module(clang::ASTContext& context, Stage stage) : context_{context}, stage_{stage}, types_{context} {}

    /// `bindings` starts with the object's, for a method.
    Function function(const clang::FunctionDecl& declaration, const std::vector<Binding>& bindings,
                      clang::SourceLocation call);
    Value global(const clang::VarDecl& variable, clang::SourceLocation place);
    std::string global_name(llvm::StringRef wanted) { return global_names_.make(wanted); }
    /// Adds a global declaration, unless it is there already.
    void declare(const std::string& text);
    /// Refuses an intrinsic that this stage lacks.
    void require_stage_for(llvm::StringRef pattern, clang::SourceLocation place) const;
    /// The function that gives C++'s `%` for a signed `type`. GLSL's own takes the divisor's sign, or is undefined.
    std::string remainder_function(const std::string& type);
    /// A copy of a struct or array of a ConstantBuffer. glslang converts the bools in one only if it is an argument.
    std::string copy_of_constant(const std::string& text, clang::QualType type, clang::SourceLocation place);
    /// Makes glslang's messages point at the C++.
    [[nodiscard]] std::string line_directive(clang::SourceLocation place) const;

    [[nodiscard]] clang::ASTContext& context() const { return context_; }
    Types& types() { return types_; }
    /// The globals and functions so far.
    [[nodiscard]] std::string definitions() const { return global_text_ + function_text_; }

private:
    clang::ASTContext& context_;
    Stage stage_;
    Types types_;
    Names function_names_{"f"};
    Names global_names_{"g"};
    std::map<std::pair<const clang::FunctionDecl*, std::string>, Function> functions_;
    std::set<const clang::FunctionDecl*> unfinished_;
    std::map<const clang::VarDecl*, Value> globals_;
    std::set<std::string> declared_;
    std::string global_text_;
    std::string function_text_;
};

}  // namespace sprawl::shaderc
