#include <sprawl/import/detail/files.h>
#include <sprawl/import/osm/tag_values.h>
#include <sprawl/import/text.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sprawl::import::osm {
namespace {

constexpr double kFoot = 0.3048;
constexpr double kInch = 0.0254;
constexpr std::string_view kDigits = "0123456789";

constexpr Term<double> kUnits[] = {
    {"m m. meter meters metre metres м", 1},
    {"ft ft. feet foot ' ′ ’", kFoot},
    {"in inch inches \" '' ″ ”", kInch},
    {"cm", 0.01},
    {"mm", 0.001},
    {"km", 1000},
};

// Takes a number off the front of `text`.
std::optional<double> take_number(std::string_view& text) {
    std::string digits{text.substr(0, text.find_first_not_of("0123456789.,", text.starts_with('-') ? 1 : 0))};
    text = trim(text.substr(digits.size()));
    // No building is measured to the millimetre, but some are over 1,000 feet.
    const std::size_t comma = digits.find(',');
    const bool thousands = comma == 1 && digits.front() != '0' && digits.substr(2).find_first_of(".,") >= 3 &&
                           digits.substr(0, digits.find('.')).size() == 5;
    if (comma != std::string::npos) digits.replace(comma, 1, thousands ? "" : ".");

    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc{} && end == digits.data() + digits.size() ? std::optional{value} : std::nullopt;
}

// Takes the text before the next digit off the front of `text`.
std::optional<double> take_unit(std::string_view& text, double if_absent) {
    const std::string_view unit = text.substr(0, text.find_first_of(kDigits));
    text.remove_prefix(unit.size());
    return unit.empty() ? if_absent : look_up(kUnits, to_lower(trim(unit)));
}

std::optional<double> one_number(std::string_view text) {
    const std::optional<double> number = take_number(text);
    return text.empty() ? number : std::nullopt;
}

// 0 for a bare number.
std::optional<double> typed_unit(std::string_view text) {
    return take_number(text) ? take_unit(text, 0) : std::nullopt;
}

std::optional<double> one_length(std::string_view text, double usual_unit) {
    const std::optional<double> amount = take_number(text);
    const std::optional<double> unit = take_unit(text, usual_unit);
    if (!amount || !unit) return std::nullopt;
    if (text.empty()) return *amount * *unit;

    const std::optional<double> inches = take_number(text);
    if (unit != kFoot || !inches || take_unit(text, kInch) != kInch || !text.empty()) return std::nullopt;
    return *amount * kFoot + *inches * kInch;
}

std::optional<double> largest(std::string_view text, const auto& parse_one) {
    std::optional<double> most;
    for (text = trim(text); !text.empty();) {
        const std::size_t end = std::min({text.find_first_of(";-", 1), text.find(", "), text.size()});
        const std::optional<double> value = parse_one(trim(text.substr(0, end)));
        if (!value) return std::nullopt;
        most = std::max(most, value);
        text = trim(text.substr(std::min(end + 1, text.size())));
    }
    return most;
}

std::optional<float> checked(const ValueReader& reader, std::string_view key, std::optional<double> value,
                             Range range) {
    if (value && *value >= range.least && *value <= range.most) return static_cast<float>(*value);
    if (!reader.tags[key].empty()) reader.warn_of(key);
    return std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view kSpaces = " \t\r\n";
    constexpr std::string_view kNoBreakSpace = "\u00a0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
        text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
        if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
        if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
    }
    return text;
}

bool has_word(std::string_view words, std::string_view word) {
    if (word.empty()) return false;
    for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
    }
    return false;
}

std::optional<double> parse_number(std::string_view text) { return largest(text, one_number); }

std::optional<double> parse_length(std::string_view text) {
    // In `30-40 ft`, both are feet.
    const double unit = largest(text, typed_unit).value_or(0);
    return largest(text, [&](std::string_view item) { return one_length(item, unit > 0 ? unit : 1); });
}

std::optional<double> parse_direction(std::string_view text) {
    constexpr Term<int> kCompass[] = {{"n north", 0}, {"nne", 1},  {"ne northeast", 2},  {"ene", 3},
                                      {"e east", 4},  {"ese", 5},  {"se southeast", 6},  {"sse", 7},
                                      {"s south", 8}, {"ssw", 9},  {"sw southwest", 10}, {"wsw", 11},
                                      {"w west", 12}, {"wnw", 13}, {"nw northwest", 14}, {"nnw", 15}};
    if (const auto point = look_up(kCompass, to_lower(trim(text)))) return *point * 360.0 / std::size(kCompass);
    return one_number(trim(text)).transform([](double degrees) { return degrees - 360 * std::floor(degrees / 360); });
}

std::optional<float> ValueReader::number(std::string_view key, Range range) const {
    return checked(*this, key, parse_number(tags[key]), range);
}

std::optional<float> ValueReader::length(std::string_view key, Range range) const {
    return checked(*this, key, parse_length(tags[key]), range);
}

std::optional<float> ValueReader::direction(std::string_view key) const {
    return checked(*this, key, parse_direction(tags[key]), {0, 360});
}

std::optional<city::Colour> ValueReader::colour(std::string_view key) const {
    if (tags[key].empty()) return std::nullopt;
    const std::optional<city::Colour> parsed = parse_colour(tags[key]);
    if (!parsed) warn_of(key);
    return parsed;
}

void ValueReader::warn_of(std::string_view key) const {
    constexpr std::size_t kShownBytes = 40;
    warnings.add("the default stands in for an unusable " + std::string{key},
                 '"' + std::string{cut_to(tags[key], kShownBytes)} + "\" on " + std::string{source});
}

}  // namespace sprawl::import::osm
