#include <sprawl/memory/scratch.h>
#include <sprawl/ui/detail/face.h>
#include <sprawl/ui/fonts.h>

#include <algorithm>

// The assembler reads the file. #embed would do too, but the compiler cache and the linter do not follow it.
asm(".pushsection .rodata.sprawl_standard_font, \"a\"\n"
    ".balign 16\n"
    "sprawl_standard_font: .incbin \"" SPRAWL_STANDARD_FONT
    "\"\n"
    "sprawl_standard_font_end:\n"
    ".popsection");
extern "C" const std::byte sprawl_standard_font[], sprawl_standard_font_end[];

namespace sprawl::ui {

Fonts Fonts::standard() {
    Fonts fonts;
    fonts.faces_.push_back(
        make_shared_in<detail::Face>(memory::pools::ui, std::span{sprawl_standard_font, sprawl_standard_font_end}));
    return fonts;
}

Result<> Fonts::add(std::span<const std::byte> file) {
    if (faces_.size() == kMost) return fail(ErrorCode::full, "there can be no more than ", kMost, " fonts");
    const memory::SharedBytes copy = memory::SharedBytes::allocate(memory::pools::ui, file.size());
    std::ranges::copy(file, copy.data());
    const Shared<const detail::Face> face = make_shared_in<detail::Face>(memory::pools::ui, copy.span(), copy);
    if (!face->is_valid()) return fail(ErrorCode::bad_input, "is not a TrueType or OpenType font");
    faces_.push_back(face);
    return {};
}

bool Fonts::cover(std::string_view text) const {
    memory::Scratch scratch;
    return std::ranges::all_of(detail::characters_of(text, scratch), [&](char32_t character) {
        return detail::is_invisible(character) ||
               std::ranges::any_of(faces_, [&](const auto& face) { return face->has(character); });
    });
}

bool Fonts::have_family(std::string_view name) const {
    return std::ranges::any_of(faces_, [&](const auto& face) { return face->is_of_family(name); });
}

}  // namespace sprawl::ui
