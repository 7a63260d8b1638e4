#pragma once

#include "entry.h"

#include <clang/AST/Decl.h>

namespace sprawl::shaderc {

/// The whole GLSL of each of its stages. It may throw a Refusal.
Entry translate_entry_point(const clang::FunctionDecl& entry_point);

}  // namespace sprawl::shaderc
