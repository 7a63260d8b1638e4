#pragma once

#include "entry.h"

namespace sprawl::shaderc {

/// Builds glslang's tables of built-in functions, which takes longer than most shaders do. Threads: beside any call.
void warm_up_glslang();

/// Fills `entry.spirv` from its GLSL, validates it and checks its layouts. Throws std::runtime_error.
/// Threads: any, with different entries.
void compile_to_spirv(Entry& entry);

}  // namespace sprawl::shaderc
