#pragma once

#include <string>
#include <string_view>

namespace sprawl::import {

/// A text file's bytes as UTF-8. They are that already, unless they start with the mark of UTF-16, which Notepad and
/// PowerShell write.
[[nodiscard]] std::string as_utf8(std::string_view file);

}  // namespace sprawl::import
