#include "options.h"

#include <charconv>

namespace sprawl::cli {
namespace {

template <class Number>
std::optional<Number> read_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || !std::isfinite(number)) return std::nullopt;
    return number;
}

template <class Number>
Result<Number> read_in_range(std::string_view text, Number lowest, Number highest, std::string_view kind) {
    const std::optional<Number> number = read_number<Number>(text);
    if (number && *number >= lowest && *number <= highest) return *number;
    return fail(ErrorCode::bad_input, "expected ", kind, " from ", lowest, " to ", highest, ", not '", text, "'");
}

}  // namespace

Result<std::vector<double>> parse_numbers(std::string_view text, std::size_t count, char separator) {
    std::vector<double> numbers;
    std::size_t pieces = 0;
    for (const auto piece : std::views::split(text, separator)) {
        if (const auto number = read_number<double>(std::string_view{piece})) numbers.push_back(*number);
        ++pieces;
    }
    if (pieces == count && numbers.size() == count) return numbers;
    return fail(ErrorCode::bad_input, "expected ", count, " numbers with '", separator, "' between them, not '", text,
                "'");
}

Result<double> parse_number(std::string_view text, double lowest, double highest) {
    return read_in_range(text, lowest, highest, "a number");
}

Result<std::uint64_t> parse_whole_number(std::string_view text, std::uint64_t lowest, std::uint64_t highest) {
    return read_in_range(text, lowest, highest, "a whole number");
}

}  // namespace sprawl::cli
