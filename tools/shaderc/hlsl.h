#pragma once

#include "entry.h"

namespace sprawl::shaderc {

/// A compiled entry point, by way of the spirv-cross program. Throws std::runtime_error.
std::string to_hlsl(const Entry& entry);

}  // namespace sprawl::shaderc
