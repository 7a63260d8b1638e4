// The brands and slogans that adverts show.
#pragma once

#include <sprawl/memory/containers.h>

#include <cstdint>

namespace sprawl::render {

/// In the last, a line is one texel high.
constexpr std::size_t kWordMipCount = 7;
using WordMips = StaticVector<Vector<std::uint8_t>, kWordMipCount>;

/// In the layout that slots.h gives.
[[nodiscard]] WordMips draw_words();

}  // namespace sprawl::render
