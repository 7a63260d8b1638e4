#pragma once

#include <sprawl/core/text.h>
#include <sprawl/memory/shared_bytes.h>
#include <sprawl/ui/path.h>

#include <hb.h>

namespace sprawl::ui::detail {

template <auto Destroy>
using DestroyWith = decltype([](auto* object) { Destroy(object); });
using GlyphBuffer = std::unique_ptr<hb_buffer_t, DestroyWith<hb_buffer_destroy>>;

/// One font. Threads: any number may read it at once.
struct Face {
    /// Of HarfBuzz's whole numbers, in an em.
    static constexpr int kUnits = 4096;

    /// The bytes outlive it, or are those of `storage`.
    explicit Face(std::span<const std::byte> file, memory::SharedBytes storage = {});

    [[nodiscard]] hb_font_t* font(bool is_bold) const { return fonts_[is_bold].get(); }
    [[nodiscard]] bool is_valid() const;
    [[nodiscard]] bool has(char32_t character) const;
    [[nodiscard]] bool is_of_family(std::string_view name) const;
    /// For an em of 1, with the baseline at y = 0.
    void add_outline(Path& path, uint glyph, bool is_bold) const;

    std::uint64_t id;  ///< No other face of the process ever has it.

private:
    memory::SharedBytes storage_;
    std::array<std::unique_ptr<hb_font_t, DestroyWith<hb_font_destroy>>, 2> fonts_;
};

/// What is not UTF-8 becomes U+FFFD.
[[nodiscard]] Vector<std::uint32_t> characters_of(std::string_view text, memory::Source& source);
/// Such as a line break or a joiner, which no font need have.
[[nodiscard]] bool is_invisible(char32_t character);

}  // namespace sprawl::ui::detail
