#pragma once

#include "command.h"

#include <filesystem>

namespace sprawl::cli {

/// Adds the facts that `info` and `cook` both report.
[[nodiscard]] Result<> describe_world(const std::filesystem::path& path, Output& output);

}  // namespace sprawl::cli
