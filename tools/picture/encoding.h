#pragma once

#include <sprawl/render/renderer.h>

#include <string>

namespace sprawl::picture {

enum class Format : std::uint8_t { png, npy, jpeg };
inline constexpr std::array<const char*, 3> kFormatNames{"png", "npy", "jpeg"};

/// A whole file. NumPy's format holds the values as they are; docs/commands.md says how each layer becomes the 8-bit
/// channels of the others. Threads: any.
[[nodiscard]] Result<std::string> encode(Format format, render::Layer layer, const render::LayerPixels& pixels);

}  // namespace sprawl::picture
