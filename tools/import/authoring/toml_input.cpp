#include <sprawl/import/authoring/value.h>
#include <sprawl/import/text.h>

#include <toml++/toml.h>

namespace sprawl::import::authoring {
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

// toml++ limits the nesting of values, but also recurses once for each part of each dotted key on the way.
void check_nesting(std::string_view text, const std::filesystem::path& file) {
    constexpr std::size_t kDeepest = 256;
    Place place{&file, 1};
    std::vector<std::size_t> opened{1};
    for (std::size_t depth = 1; !text.empty();) {
        const std::string_view token = text.substr(0, token_length(text));
        text.remove_prefix(token.size());
        if (token == ".") ++depth;
        if (token == "{" || token == "[") opened.push_back(++depth);
        if ((token == "}" || token == "]") && opened.size() > 1) opened.pop_back();
        if (token == "," || token == "\n") depth = opened.back();
        if (depth > kDeepest) place.refuse("keys and lists are nested more than ", kDeepest, " deep");
        place.line += std::ranges::count(token, '\n');
    }
}

Value convert(const toml::node& node, std::string_view key, const std::filesystem::path& file) {
    Value value{.place = {&file, std::max(node.source().begin.line, 1u)}, .key = std::string{key}};
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, item] : *table) value.items.push_back(convert(item, name.str(), file));
        std::ranges::stable_sort(value.items, {}, [](const Value& item) { return item.place.line; });
    } else if (const toml::array* list = node.as_array()) {
        value.type = Value::Type::list;
        value.items.reserve(list->size());
        for (const toml::node& item : *list) value.items.push_back(convert(item, key, file));
    } else if (const auto* text = node.as_string()) {
        value.type = Value::Type::text;
        value.stored_text = text->get();
    } else if (const auto* flag = node.as_boolean()) {
        value.type = Value::Type::flag;
        value.stored_number = flag->get();
    } else if (const auto* whole = node.as_integer()) {
        value.type = Value::Type::number;
        value.stored_number = static_cast<double>(whole->get());
        value.stored_text = std::to_string(whole->get());
    } else if (const auto* number = node.as_floating_point()) {
        value.type = Value::Type::number;
        value.stored_number = number->get();
    } else {
        value.type = Value::Type::date;
    }
    return value;
}

// What word processors and Windows paths do to a line, which the parser's own words would not explain.
std::string_view likely_cause(std::string_view text, std::uint32_t number, std::string_view description) {
    if (description.contains("utf-8")) return "; save the file as UTF-8";
    auto lines = text | std::views::split('\n') | std::views::drop(number - 1);
    const std::string_view line = lines.empty() ? "" : std::string_view{lines.front()};
    if (line.find('\r') + 1 < line.size() && line.contains('\r')) return "; save the file with LF or CRLF line ends";
    if (line.contains("“") || line.contains("‘")) return "; use straight quotes";
    if (line.contains("\u00a0")) return "; the line has a no-break space";
    if (line.contains('\\')) return "; write paths with / or in single quotes";
    return "";
}

}  // namespace

Value parse_toml(std::string_view bytes, const std::filesystem::path& file) {
    const std::string text = as_utf8(bytes);
    check_nesting(text, file);
    try {
        return convert(toml::parse(text), "", file);
    } catch (const toml::parse_error& error) {
        const Place place{&file, std::max(error.source().begin.line, 1u)};
        place.refuse(error.description(), likely_cause(text, place.line, error.description()));
    }
}

}  // namespace sprawl::import::authoring
