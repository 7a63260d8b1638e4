// The capitals of signs, as strokes: Latin with its marks, Cyrillic, Greek, digits and punctuation.
#pragma once

#include <sprawl/math/vector.h>

#include <optional>
#include <span>
#include <string_view>

namespace sprawl::format {

struct Glyph {
    char32_t character;
    /// Strokes are separated by spaces. Each is pairs of digits: 0 to 4 from the left, then 0 to 6 from the bottom.
    /// Marks reach up to 9, and tails down to '/' and '.', which are -1 and -2.
    std::string_view strokes;
};

/// A space has neither.
struct Letter {
    const Glyph* glyph = nullptr;
    const Glyph* mark = nullptr;  ///< Drawn in the same place.
};

[[nodiscard]] std::span<const Glyph> glyphs();
/// Null if the font lacks it.
[[nodiscard]] const Glyph* find_glyph(char32_t character);
/// Removes the first letter from UTF-8 that is not empty, and gives its capital, or nothing if the font lacks it.
[[nodiscard]] std::optional<Letter> take_letter(std::string_view& text);

/// Calls `visit` with the two ends of each straight piece.
template <class Visit>
void for_each_stroke(const Glyph& glyph, Visit visit) {
    const std::string_view digits = glyph.strokes;
    const auto point = [&](std::size_t at) { return float2(float(digits[at] - '0'), float(digits[at + 1] - '0')); };
    for (std::size_t at = 0; at + 3 < digits.size(); at += 2) {
        if (digits[at + 2] == ' ') {
            ++at;
        } else {
            visit(point(at), point(at + 2));
        }
    }
}

}  // namespace sprawl::format
