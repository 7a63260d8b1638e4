#pragma once

#include "entry.h"

#include <optional>
#include <span>

namespace sprawl::shaderc {

/// Describes the first member that the valid module `spirv` puts elsewhere than `expected` does. Constant
/// blocks are not laid out as in C++, so their places are noted instead, for the host's compiler to check.
std::optional<std::string> find_layout_difference(std::span<const std::uint32_t> spirv, const Layouts& expected,
                                                  std::span<ConstantBlock> constant_blocks = {});

}  // namespace sprawl::shaderc
