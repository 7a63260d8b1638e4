#pragma once

#include <sprawl/city/detail/printing/typeface.h>
#include <sprawl/city/detail/props/props.h>

namespace sprawl::city {

enum class LetterKind : std::uint8_t { tube, block, roman };

const Typeface& typeface_of(LetterKind kind);
/// It is one metre tall. `drawn` is one of format::glyphs().
Prop glyph(const format::Glyph& drawn, LetterKind kind);

}  // namespace sprawl::city
