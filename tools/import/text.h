#pragma once

#include <string>
#include <string_view>

namespace sprawl::import {

/// A text file's bytes as UTF-8. They are that already, unless they start with the mark of UTF-16, which Notepad and
/// PowerShell write.
[[nodiscard]] std::string as_utf8(std::string_view file);

/// At most that many bytes from the front of UTF-8 text, and no part of a character.
[[nodiscard]] std::string_view cut_to(std::string_view text, std::size_t bytes);

}  // namespace sprawl::import
