#pragma once

#include <sprawl/core/result.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace sprawl::import {

[[nodiscard]] std::string to_lower(std::string_view text);

/// Whether the file's name ends in `suffix`, which is in lower case.
[[nodiscard]] bool has_suffix(const std::filesystem::path& path, std::string_view suffix);

/// The size of a regular file that can be read and is not empty. The message starts with the path.
[[nodiscard]] Result<std::uint64_t> readable_size(const std::filesystem::path& path);

/// The same error, with the path in front.
[[nodiscard]] inline Error in_file(const std::filesystem::path& path, const Error& error) {
    return fail(error.code, path.native(), ": ", error.message.view()).error();
}

}  // namespace sprawl::import
