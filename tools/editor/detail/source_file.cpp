#include <sprawl/editor/detail/source_file.h>
#include <sprawl/import/authoring/reading.h>
#include <sprawl/import/text.h>

#include <boost/nowide/utf/convert.hpp>

namespace sprawl::editor {

std::optional<std::string> SourceFile::look(const Project& project, const fs::path& path) {
    const Stamp now = stamp_of(path);
    if (std::exchange(stamp, now) == now) return std::nullopt;
    const Result<std::string> read = project.resolve(path).and_then(import::authoring::read_text);
    unreadable = read ? std::nullopt : std::optional{read.error()};
    if (!read) return std::nullopt;
    utf16.reset();
    if (read->starts_with("\xff\xfe")) utf16 = std::endian::little;
    if (read->starts_with("\xfe\xff")) utf16 = std::endian::big;
    return import::as_utf8(*read);
}

std::string SourceFile::bytes() const {
    if (!utf16) return text;
    std::u16string units = u'\ufeff' + boost::nowide::utf::convert_string<char16_t>(text);
    if (utf16 != std::endian::native) std::ranges::transform(units, units.begin(), std::byteswap<char16_t>);
    return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
}

}  // namespace sprawl::editor
