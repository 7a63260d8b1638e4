#pragma once

// Textures, samplers and buffers, as GLSL declares them.

#include "translate/value.h"

#include <clang/AST/Decl.h>

namespace sprawl::shaderc {

class Module;

struct ResourceType {
    std::string kind;           ///< An enumerator of shader::ResourceKind.
    std::string glsl;           ///< A texture's or sampler's type, or the layout of constants.
    clang::QualType element{};  ///< Of a buffer of either kind.

    [[nodiscard]] bool may_be_bindless() const { return element.isNull(); }
};

/// References are looked through.
std::optional<ResourceType> resource_type(clang::QualType type);

/// Declares the descriptor for a parameter of an entry point. The block of a buffer is called `base + "block"`.
Value declare_bound(Module& module, const clang::ParmVarDecl& parameter, std::size_t binding);

/// The descriptor of a texture or sampler, bound or bindless.
std::string descriptor_of(Module& module, const Value& value, clang::QualType type, clang::SourceLocation place);

}  // namespace sprawl::shaderc
