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

/// Of a budgets or poses file, which are both at version 1.
inline Result<> check_version(std::int64_t version) {
    if (version < 1) return fail(ErrorCode::bad_input, "its version must be a whole number from 1");
    if (version == 1) return {};
    return fail(ErrorCode::unsupported, "the file is of version ", version, ", and this program reads up to version 1");
}

}  // namespace sprawl::cli
