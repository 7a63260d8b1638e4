// Typefaces, all made from the one stroke font, and invented ideograms. Lengths are in heights of a capital.
#pragma once

#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/format/font.h>

#include <vector>

namespace sprawl::city {

struct Typeface {
    float width = 0.6f;   ///< Of a letter's skeleton.
    float weight = 0.1f;  ///< Half the thickness of a stem.
    float spacing = 0.14f;
    float slant = 0;
    float hairline = 1;  ///< The thickness of level strokes, as a share of the stems'.
    bool is_curved = true;
    bool has_serifs = false;
};

struct Stroke {
    float2 from;
    float2 to;
    float radius = 0;
    bool has_square_ends = false;
};

/// Strokes with Y up, centred on the origin.
struct Lettering {
    std::vector<Stroke> strokes;
    float2 size{};
};

/// The letters of a name, cut short at a space if it is long. Empty if the font lacks more than a third of them.
std::vector<format::Letter> spell(std::string_view name);

/// About X = 0, from Y = 0 to 1.
std::vector<Stroke> strokes_of(const format::Glyph& glyph, const Typeface& face);
/// With its spacing.
float advance_of(const format::Letter& letter, const Typeface& face);

enum class Flow : std::uint8_t { across, down };

Lettering set_words(std::string_view words, const Typeface& face, Flow flow = Flow::across);
/// They look like an East Asian script, and belong to none.
Lettering set_ideograms(int count, float weight, Flow flow, Random& random);

}  // namespace sprawl::city
