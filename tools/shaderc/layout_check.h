#pragma once

#include "entry.h"

#include <optional>
#include <span>

namespace sprawl::shaderc {

/// Describes the first member that the valid module `spirv` puts elsewhere than `expected` does.
std::optional<std::string> find_layout_difference(std::span<const std::uint32_t> spirv, const Layouts& expected);

}  // namespace sprawl::shaderc
