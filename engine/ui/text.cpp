#include <sprawl/memory/scratch.h>
#include <sprawl/ui/detail/paragraph.h>
#include <sprawl/ui/text.h>

namespace sprawl::ui {
namespace {

constexpr char32_t kEndOfText = 3;  ///< What After Effects writes for Shift-Enter.

bool ends_line(char32_t character) { return character == '\n' || character == '\r' || character == kEndOfText; }

void add_line(TextLayout& layout, const TextStyle& style, detail::Paragraph& paragraph, uint first, uint end) {
    const std::size_t earlier = layout.glyphs.size();
    const float width = paragraph.add_glyphs(first, end, layout.glyphs);
    const float2 start{(style.width - width) * float(std::to_underlying(style.align)) / 2,
                       float(layout.lines++) * style.line_height * style.size};
    for (Glyph& glyph : layout.glyphs | std::views::drop(earlier)) glyph.place += start;

    hb_font_extents_t extents{};
    hb_font_get_h_extents(layout.faces[0]->font(false), &extents);
    const float unit = style.size / detail::Face::kUnits;
    layout.bounds.grow(start - float2(0, float(extents.ascender) * unit));
    layout.bounds.grow(start + float2(width, -float(extents.descender) * unit));
}

}  // namespace

Path TextLayout::outlines() const {
    Path all;
    for (const Glyph& glyph : glyphs) {
        Path one;
        faces[glyph.font]->add_outline(one, glyph.index, is_bold);
        all.add(one, translation(glyph.place) * scaling(float2(size)));
    }
    return all;
}

TextLayout lay_out(std::string_view text, const TextStyle& style, const Fonts& fonts) {
    TextLayout layout{.size = style.size, .is_bold = style.is_bold};
    if (fonts.faces().empty()) return layout;
    for (const bool is_asked_for : {true, false}) {
        std::ranges::copy_if(fonts.faces(), std::back_inserter(layout.faces),
                             [&](const auto& face) { return face->is_of_family(style.family) == is_asked_for; });
    }

    memory::Scratch scratch;
    const Vector<std::uint32_t> characters = detail::characters_of(text.substr(0, kMaxTextBytes), scratch);
    for (auto start = characters.begin();;) {
        auto end = std::find_if(start, characters.end(), ends_line);
        detail::Paragraph paragraph{
            {start.get_ptr(), end.get_ptr()}, style, {layout.faces.data(), layout.faces.size()}};
        uint first = 0;
        do {
            const uint next = paragraph.end_of_line(first);
            add_line(layout, style, paragraph, std::exchange(first, next), next);
        } while (first < uint(end - start));
        if (end == characters.end()) return layout;
        if (*end == '\r' && end + 1 != characters.end() && end[1] == '\n') ++end;
        start = end + 1;
    }
}

}  // namespace sprawl::ui
