#pragma once

#include <sprawl/memory/scratch.h>
#include <sprawl/ui/detail/face.h>
#include <sprawl/ui/text.h>

namespace sprawl::ui::detail {

/// Text with no line break in it, cut into runs of one direction, script and font. It borrows what it is given.
class Paragraph {
public:
    Paragraph(std::span<const std::uint32_t> characters, const TextStyle& style,
              std::span<const Shared<const Face>> faces);

    /// The first character of the line after the one that starts at `first`.
    [[nodiscard]] uint end_of_line(uint first) const;
    /// From x = 0 on, without the spaces at its end. Gives its width.
    float add_glyphs(uint first, uint end, Vector<Glyph>& glyphs);

private:
    struct Run {
        uint first, end;
        std::int8_t level;  ///< Odd from right to left.
        hb_script_t script;
        uint font;
    };

    void find_runs();
    [[nodiscard]] uint font_for(char32_t character, bool clings) const;
    /// Calls `visit(character's index, glyph, offset, advance)` from left to right.
    void shape(const Run& run, auto visit);

    memory::Scratch scratch_;
    std::span<const std::uint32_t> characters_;
    const TextStyle& style_;
    std::span<const Shared<const Face>> faces_;
    GlyphBuffer buffer_{hb_buffer_create()};
    Vector<Run> runs_{scratch_};
    Vector<float> advances_{scratch_};  ///< For wrapping. A cluster's is all in its first character.
};

}  // namespace sprawl::ui::detail
