#pragma once

#include <sprawl/city/style.h>
#include <sprawl/core/result.h>

#include <string_view>

namespace sprawl::import {

constexpr std::string_view kDefaultStyle = "neon";

/// A style that comes with the program, "neon" or "plain", or the path of a .toml file. docs/styles.md describes them.
/// An error names the file, the line and the cause. Threads: any.
[[nodiscard]] Result<city::Style> read_style(std::string_view name_or_path = kDefaultStyle);

}  // namespace sprawl::import
