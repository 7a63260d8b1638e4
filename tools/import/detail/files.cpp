#include <sprawl/import/detail/files.h>
#include <sprawl/import/read_guard.h>

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace sprawl::import {

std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

bool has_suffix(const std::filesystem::path& path, std::string_view suffix) {
    return to_lower(path.filename().native()).ends_with(suffix);
}

Result<std::uint64_t> readable_size(const std::filesystem::path& path) {
    using std::filesystem::file_type;
    SPRAWL_TRY(ReadGuard::admit(path));
    const std::string& name = path.native();
    std::error_code error;
    const file_type type = std::filesystem::status(path, error).type();
    if (type == file_type::not_found) return fail(ErrorCode::not_found, name, ": no such file");
    if (error) return fail(ErrorCode::io, name, ": ", error.message());
    if (type == file_type::directory) return fail(ErrorCode::bad_input, name, ": is a folder, not a file");
    if (type != file_type::regular) return fail(ErrorCode::bad_input, name, ": is not a regular file");
    if (access(name.c_str(), R_OK) != 0) return fail(ErrorCode::io, name, ": ", std::generic_category().message(errno));
    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (error) return fail(ErrorCode::io, name, ": ", error.message());
    if (size == 0) return fail(ErrorCode::bad_input, name, ": the file is empty");
    return size;
}

}  // namespace sprawl::import
