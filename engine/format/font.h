// The capitals and digits of signs, as strokes. The city bends them from tubes, and the renderer paints them.
#pragma once

#include <sprawl/math/vector.h>

#include <algorithm>
#include <string_view>

namespace sprawl::format {

struct Glyph {
    char character;
    /// Strokes are separated by spaces. Each is pairs of digits: 0 to 4 from the left, then 0 to 6 from the bottom.
    std::string_view strokes;
};

inline constexpr Glyph kGlyphs[] = {
    {'A', "0004264440 0242"},
    {'B', "00063645443342413000 0333"},
    {'C', "4536160501103041"},
    {'D', "00063645413000"},
    {'E', "46060040 0333"},
    {'F', "460600 0333"},
    {'G', "45361605011030414323"},
    {'H', "0006 4046 0343"},
    {'I', "2026 1030 1636"},
    {'J', "464130100102"},
    {'K', "0006 461340 0313"},
    {'L', "060040"},
    {'M', "0006234640"},
    {'N', "00064046"},
    {'O', "100105163645413010"},
    {'P', "00063645443303"},
    {'Q', "100105163645413010 2240"},
    {'R', "00063645443303 2340"},
    {'S', "453616050413334241301001"},
    {'T', "2026 0646"},
    {'U', "060110304146"},
    {'V', "062046"},
    {'W', "0610233046"},
    {'X', "0046 0640"},
    {'Y', "062346 2320"},
    {'Z', "06460040"},
    {'0', "100105163645413010 1234"},
    {'1', "152620 1030"},
    {'2', "05163645440040"},
    {'3', "05163645443323 334241301001"},
    {'4', "30360242"},
    {'5', "460604344341301001"},
    {'6', "36160501103041423303"},
    {'7', "064610"},
    {'8', "13040516364544331302011030414233"},
    {'9', "10304145361605041343"},
    {'-', "1333"},
    {'\'', "2624"},
    {'&', "4004051626350201102042"},
    {'+', "0343 2125"},
};

/// Null if the font lacks it.
[[nodiscard]] inline const Glyph* find_glyph(char character) {
    const Glyph* found = std::ranges::find(kGlyphs, character, &Glyph::character);
    return found == std::end(kGlyphs) ? nullptr : found;
}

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
