#include <sprawl/import/detail/toml_nesting.h>

#include <algorithm>
#include <string>
#include <vector>

namespace sprawl::import {
namespace {

// The length of the string or the comment at the front of `text`; 1 for anything else.
std::size_t token_length(std::string_view text) {
    const char first = text.front();
    if (first == '#') return std::min(text.find('\n'), text.size());
    if (first != '"' && first != '\'') return 1;
    const std::string_view quotes = text.substr(0, text.starts_with(std::string(3, first)) ? 3 : 1);
    std::size_t end = quotes.size();
    while (end < text.size() && !text.substr(end).starts_with(quotes)) end += first == '"' && text[end] == '\\' ? 2 : 1;
    // A long string's last letters may be quotes.
    return std::min(quotes.size() == 1 ? end + 1 : text.find_first_not_of(first, end), text.size());
}

}  // namespace

std::optional<std::uint32_t> too_deep_toml_line(std::string_view text) {
    std::uint32_t line = 1;
    std::vector<std::size_t> opened{1};
    for (std::size_t depth = 1; !text.empty();) {
        const std::string_view token = text.substr(0, token_length(text));
        text.remove_prefix(token.size());
        if (token == ".") ++depth;
        if (token == "{" || token == "[") opened.push_back(++depth);
        if ((token == "}" || token == "]") && opened.size() > 1) opened.pop_back();
        if (token == "," || token == "\n") depth = opened.back();
        if (depth > kDeepestToml) return line;
        line += std::uint32_t(std::ranges::count(token, '\n'));
    }
    return std::nullopt;
}

}  // namespace sprawl::import
