#pragma once

#include <sprawl/core/result.h>

#include <string>

namespace sprawl::cli {

/// Reads TOML of pool names and their budgets in MB, and sets them. Its errors give the file, the line and the cause.
[[nodiscard]] Result<> apply_budgets_file(const std::string& path);

}  // namespace sprawl::cli
