// Tag values as people type them. Each parser gives nothing for nonsense.
#pragma once

#include <sprawl/city/description.h>
#include <sprawl/import/detail/warnings.h>
#include <sprawl/import/osm/extract.h>

#include <optional>
#include <string_view>

namespace sprawl::import::osm {

[[nodiscard]] std::string_view trim(std::string_view text);

/// `2`, `2.5` or `2,5`. Of a list such as `2;3` or a range such as `2-3`, the largest.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Metres, from `22`, `22 m`, `22,5`, `72 ft`, `574'` or `40'6"`. Of a list or a range, the largest.
[[nodiscard]] std::optional<double> parse_length(std::string_view text);
/// Degrees clockwise from north, from `135` or `SE`.
[[nodiscard]] std::optional<double> parse_direction(std::string_view text);
/// From `#rgb`, `#rrggbb` or a CSS name.
[[nodiscard]] std::optional<city::Colour> parse_colour(std::string_view text);

struct Range {
    double least = 0;
    double most = 0;
};

/// Reads one object's values. An absent key gives nothing; so does a value that is nonsense or out of range, with a
/// warning.
struct ValueReader {
    const Tags& tags;
    std::string_view source;
    Warnings& warnings;

    [[nodiscard]] std::optional<float> number(std::string_view key, Range range) const;
    [[nodiscard]] std::optional<float> length(std::string_view key, Range range) const;
    [[nodiscard]] std::optional<float> direction(std::string_view key) const;
    [[nodiscard]] std::optional<city::Colour> colour(std::string_view key) const;
    void warn_of(std::string_view key) const;
};

/// One row of a table from tag values to what they mean. `values` are separated by spaces.
template <class Meaning>
struct Term {
    std::string_view values;
    Meaning meaning;
};

[[nodiscard]] bool has_word(std::string_view words, std::string_view word);

template <class Meaning, std::size_t Count>
[[nodiscard]] std::optional<Meaning> look_up(const Term<Meaning> (&table)[Count], std::string_view value) {
    for (const Term<Meaning>& term : table) {
        if (has_word(term.values, value)) return term.meaning;
    }
    return std::nullopt;
}

}  // namespace sprawl::import::osm
