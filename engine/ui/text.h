#pragma once

#include <sprawl/core/text.h>
#include <sprawl/ui/fonts.h>
#include <sprawl/ui/path.h>

namespace sprawl::ui {

/// Longer text is cut off.
constexpr std::size_t kMaxTextBytes = 65536;

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    float size = 16;  ///< Of the em.
    Align align = Align::left;
    /// Lines wrap at this, and are aligned between x = 0 and it. With none they are aligned about x = 0.
    float width = 0;
    float line_height = 1.2f;  ///< In ems, as is `tracking`.
    float tracking = 0;
    bool is_bold = false;  ///< The outlines are thickened.
    Text<63> family{};     ///< Fonts of this family are tried first.
};

struct Glyph {
    float2 place;  ///< On the baseline.
    uint index;    ///< In its font,
    uint font;     ///< and that font's in TextLayout::faces.
};

/// Shaped text, from left to right on each line. The first baseline is y = 0.
struct TextLayout {
    float size = 0;
    bool is_bold = false;
    Vector<Glyph> glyphs{memory::pools::ui};
    Vector<Shared<const detail::Face>> faces{memory::pools::ui};
    uint lines = 0;
    Box bounds;  ///< Round the lines, which are as high as the first font's ascent and descent.

    /// For stroking it.
    [[nodiscard]] Path outlines() const;
};

/// Shapes UTF-8 with HarfBuzz, and orders it by Unicode's bidirectional algorithm. All of it is text: there is no
/// markup. A line ends at LF, CR, CR LF or ETX, and wraps at spaces, after hyphens and between ideographs.
/// Threads: any.
[[nodiscard]] TextLayout lay_out(std::string_view text, const TextStyle& style, const Fonts& fonts);

}  // namespace sprawl::ui
