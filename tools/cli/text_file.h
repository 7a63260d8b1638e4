#pragma once

#include <sprawl/cook/file.h>
#include <sprawl/core/units.h>

namespace sprawl::cli {

/// All of a file of at most `most_bytes`.
inline Result<std::string> read_text_file(const std::string& path, std::size_t most_bytes) {
    const cook::File file = SPRAWL_TRY(cook::File::open(path));
    if (file.size() > most_bytes)
        return fail(ErrorCode::bad_input, path, ": is larger than ", most_bytes / 1_MB, " MB");
    std::string text(file.size(), '\0');
    SPRAWL_TRY(file.read(0, std::as_writable_bytes(std::span{text})));
    return text;
}

}  // namespace sprawl::cli
