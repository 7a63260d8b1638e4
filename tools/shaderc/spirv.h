#pragma once

#include "entry.h"

namespace sprawl::shaderc {

/// Fills `entry.spirv` from its GLSL, validates it and checks its layouts. Throws std::runtime_error.
void compile_to_spirv(Entry& entry);

}  // namespace sprawl::shaderc
