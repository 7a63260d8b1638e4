#pragma once

// What passes into and out of vertex and fragment shaders.

#include "translate/module.h"

namespace sprawl::shaderc {

/// Declares the members of `type` as the stage's inputs, and gives the expression that gathers them.
std::string read_inputs(Module& module, Entry& entry, clang::QualType type, clang::SourceLocation place);

/// Declares the stage's outputs, and gives the statements that fill them from `call`.
std::string write_outputs(Module& module, Entry& entry, clang::QualType type, const std::string& call,
                          clang::SourceLocation place);

}  // namespace sprawl::shaderc
