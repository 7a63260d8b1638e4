#pragma once

// Runs Clang. Errors in the source go to standard error as compiler diagnostics.

#include "entry.h"

#include <optional>

namespace sprawl::shaderc {

/// Translates the entry points that `file` itself defines, or only those of `names` if there are any.
std::optional<std::vector<Entry>> translate_file(const std::string& file, const std::vector<std::string>& names,
                                                 std::vector<std::string> arguments);

bool precompile(const std::string& header, const std::string& output, std::vector<std::string> arguments);

}  // namespace sprawl::shaderc
