#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sprawl::import {

constexpr std::size_t kDeepestToml = 256;

/// The first line at which dotted keys, lists and inline tables together nest deeper than that. Ask before parsing:
/// toml++ limits the nesting of values, but also recurses once for each part of each dotted key on the way.
[[nodiscard]] std::optional<std::uint32_t> too_deep_toml_line(std::string_view text);

}  // namespace sprawl::import
