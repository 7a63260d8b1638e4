// A font of neon tubes.
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/math/functions.h>

#include <string_view>

namespace sprawl::city {
namespace {

struct Glyph {
    char character;
    /// Strokes are separated by spaces. Each is pairs of digits: 0 to 4 from the left, then 0 to 6 from the bottom.
    std::string_view strokes;
};

constexpr Glyph kGlyphs[] = {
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

Shape tubes(std::string_view strokes) {
    constexpr float kRadius = 0.05f, kColumn = 0.135f, kRow = 0.15f;
    const auto point = [&](std::size_t at) {
        return float3(kColumn * float(strokes[at] - '2'), kRadius + kRow * float(strokes[at + 1] - '0'), 0.06f);
    };
    Shape shape;
    for (std::size_t at = 0; at + 3 < strokes.size(); at += 2) {
        if (strokes[at + 2] == ' ') {
            ++at;
            continue;
        }
        const float3 overrun = normalize(point(at + 2) - point(at)) * (kRadius / 2);
        shape.add_tube(point(at) - overrun, point(at + 2) + overrun, kRadius, kRadius, 4, {material::neon});
    }
    return shape;
}

}  // namespace

std::optional<Prop> glyph(char character) {
    const Glyph* found = std::ranges::find(kGlyphs, character, &Glyph::character);
    return found == std::end(kGlyphs) ? std::nullopt : std::optional(Prop::first_glyph + int(found - kGlyphs));
}

void add_glyphs(PropShelf& shelf) {
    for (const Glyph& letter : kGlyphs) shelf.set(*glyph(letter.character), tubes(letter.strokes));
}

}  // namespace sprawl::city
