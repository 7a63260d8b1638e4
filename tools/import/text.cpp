#include <sprawl/import/text.h>

#include <boost/nowide/utf/convert.hpp>

#include <bit>
#include <cstring>

namespace sprawl::import {

std::string as_utf8(std::string_view file) {
    const bool is_swapped = file.starts_with("\xfe\xff");
    if (!is_swapped && !file.starts_with("\xff\xfe")) return std::string{file};
    std::u16string units(file.size() / 2 - 1, 0);
    std::memcpy(units.data(), file.data() + 2, 2 * units.size());
    if (is_swapped) std::ranges::transform(units, units.begin(), std::byteswap<char16_t>);
    return boost::nowide::utf::convert_string<char>(units);
}

std::string_view cut_to(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && boost::nowide::utf::utf_traits<char>::is_trail(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

}  // namespace sprawl::import
