#include <sprawl/import/detail/files.h>
#include <sprawl/import/detail/uri.h>

#include <boost/beast/core/detail/base64.hpp>

#include <charconv>
#include <fstream>

namespace sprawl::import {
namespace {

// A "%" that starts no escape stands for itself, as exporters often leave names unencoded.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const bool escape = text[at] == '%' && at + 2 < text.size() &&
                            std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2;
        decoded += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return decoded;
}

Result<Bytes> read_data_uri(std::string_view uri) {
    namespace base64 = boost::beast::detail::base64;
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
        return fail(ErrorCode::bad_input, "embedded data must be in base64");
    }
    const std::string_view digits = uri.substr(comma + 1, uri.find_last_not_of('=') - comma);
    Bytes bytes(base64::decoded_size(digits.size()) + 3);
    const auto [written, read] = base64::decode(bytes.data(), digits.data(), digits.size());
    if (read != digits.size()) return fail(ErrorCode::bad_input, "the embedded base64 is damaged at character ", read);
    bytes.resize(written);
    return bytes;
}

}  // namespace

Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t most) {
    const std::uint64_t size = SPRAWL_TRY(readable_size(path));
    if (size > kMaxFileBytes) return fail(ErrorCode::bad_input, path.native(), ": is larger than the limit of 4 GiB");
    Bytes bytes(std::min(size, most));
    std::ifstream file{path, std::ios::binary};
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()))) {
        return fail(ErrorCode::io, path.native(), ": could not be read to its end");
    }
    return bytes;
}

Result<Bytes> read_uri(std::string_view uri, const std::filesystem::path& folder, std::uint64_t most) {
    if (uri.starts_with("data:")) return read_data_uri(uri);
    if (uri.contains("://") || uri.starts_with("//")) {
        return fail(ErrorCode::unsupported, uri, ": is an address, and only local files are opened");
    }
    std::string name = percent_decoded(uri);
    std::ranges::replace(name, '\\', '/');
    return read_file(folder / name, most);
}

}  // namespace sprawl::import
