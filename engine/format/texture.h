// A loaded texture: this header, then each mip level from the largest, with no padding.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace sprawl::format {

constexpr std::uint32_t kMaxTextureSide = 16384;

/// The numbers are stored: never reorder.
enum class TextureEncoding : std::uint32_t { bc1, bc1_srgb, bc3, bc3_srgb, bc5, rgba8, rgba8_srgb };

struct TextureHeader {
    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t mip_count;
    TextureEncoding encoding;
};

constexpr std::uint32_t mip_side(std::uint32_t side, std::uint32_t mip) { return std::max(side >> mip, 1u); }

constexpr std::size_t mip_bytes(const TextureHeader& texture, std::uint32_t mip) {
    const std::size_t width = mip_side(texture.width, mip);
    const std::size_t height = mip_side(texture.height, mip);
    if (texture.encoding >= TextureEncoding::rgba8) return width * height * 4;
    const std::size_t block_bytes = texture.encoding <= TextureEncoding::bc1_srgb ? 8 : 16;
    return ((width + 3) / 4) * ((height + 3) / 4) * block_bytes;
}

}  // namespace sprawl::format
