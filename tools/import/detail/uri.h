#pragma once

#include <sprawl/core/result.h>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace sprawl::import {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint64_t kMaxFileBytes = std::uint64_t{4} << 30;

/// The first `most` bytes of a regular file. The message starts with the path.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t most = kMaxFileBytes);

/// The bytes of a `data:` URI, or the first `most` of a file that is named from `folder`. Fails for any other scheme.
[[nodiscard]] Result<Bytes> read_uri(std::string_view uri, const std::filesystem::path& folder, std::uint64_t most);

}  // namespace sprawl::import
