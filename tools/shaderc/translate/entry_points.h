#pragma once

#include "entry.h"

#include <clang/AST/Decl.h>

namespace sprawl::shaderc {

/// Whether it is marked as one, and is not a replacement that is switched off.
bool is_entry_point(const clang::FunctionDecl& function);

/// The whole GLSL of each of its stages. It may throw a Refusal.
Entry translate_entry_point(const clang::FunctionDecl& entry_point);

}  // namespace sprawl::shaderc
