#pragma once

#include <sprawl/ui/detail/mesh.h>

namespace sprawl::ui::detail {

/// A glyph's image is its left column and top row, as ints, and then a record as Item::first says.
constexpr std::size_t kGlyphRecordStart = 2;

/// The coverage of a mesh whose units `map` turns into pixels. Temporary memory comes from the image's source.
void draw_glyph_image(Vector<uint>& image, const Mesh& mesh, const Affine& map);

}  // namespace sprawl::ui::detail
