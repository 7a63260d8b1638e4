#include <sprawl/import/authoring/value.h>
#include <sprawl/import/detail/toml_nesting.h>
#include <sprawl/import/text.h>

#include <toml++/toml.h>

namespace sprawl::import::authoring {
namespace {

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
    if (const std::optional<std::uint32_t> line = too_deep_toml_line(text))
        Place{&file, *line}.refuse("keys and lists are nested more than ", kDeepestToml, " deep");
    try {
        return convert(toml::parse(text), "", file);
    } catch (const toml::parse_error& error) {
        const Place place{&file, std::max(error.source().begin.line, 1u)};
        place.refuse(error.description(), likely_cause(text, place.line, error.description()));
    }
}

}  // namespace sprawl::import::authoring
