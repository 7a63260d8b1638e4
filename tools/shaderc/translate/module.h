#pragma once

#include "entry.h"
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
        global,  ///< Nothing is passed: the function names `global` itself.
    };
    Kind kind = Kind::copy;
    Value global{};
};

struct Function {
    std::string name;
    bool uses_shared_memory = false;  ///< Or has a barrier; in itself or in what it calls.
    bool changes_memory = false;      ///< A buffer or shared memory.
};

/// The GLSL for one entry point: only what that reaches. Every call may throw a Refusal.
class Module {
public:
    explicit Module(clang::ASTContext& context) : context_{context}, types_{context} {}

    /// `bindings` starts with the object's, for a method.
    Function function(const clang::FunctionDecl& declaration, const std::vector<Binding>& bindings,
                      clang::SourceLocation call);
    Value global(const clang::VarDecl& variable, clang::SourceLocation place);
    /// The function that gives C++'s `%` for a signed `type`. GLSL's own takes the divisor's sign, or is undefined.
    std::string remainder_function(const std::string& type);
    /// Makes glslang's messages point at the C++.
    [[nodiscard]] std::string line_directive(clang::SourceLocation place) const;

    [[nodiscard]] clang::ASTContext& context() const { return context_; }
    Types& types() { return types_; }
    /// The globals and functions so far.
    [[nodiscard]] std::string definitions() const { return global_text_ + function_text_; }

private:
    clang::ASTContext& context_;
    Types types_;
    Names function_names_{"f"};
    Names global_names_{"g"};
    std::map<std::pair<const clang::FunctionDecl*, std::string>, Function> functions_;
    std::set<const clang::FunctionDecl*> unfinished_;
    std::map<const clang::VarDecl*, Value> globals_;
    std::set<std::string> remainder_types_;
    std::string global_text_;
    std::string function_text_;
};

}  // namespace sprawl::shaderc
