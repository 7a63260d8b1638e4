// The layout of the image that billboards show, for the engine's shaders and a game's own adverts alike.
#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::render {

// Adverts are twice as long as they are broad, and lie one below another, in linear light. A wide one has its top in
// its last row. The tall ones follow, on their side, with their top in the last column.
constexpr uint kWideAdverts = 5;
constexpr uint kTallAdverts = 3;
constexpr uint kAdvertCount = kWideAdverts + kTallAdverts;

}  // namespace sprawl::render
