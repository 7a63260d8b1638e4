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

    friend constexpr bool operator==(TextureHeader, TextureHeader) = default;
};

constexpr std::uint32_t mip_side(std::uint32_t side, std::uint32_t mip) { return std::max(side >> mip, 1u); }

constexpr std::size_t mip_bytes(const TextureHeader& texture, std::uint32_t mip) {
    const std::size_t width = mip_side(texture.width, mip);
    const std::size_t height = mip_side(texture.height, mip);
    if (texture.encoding >= TextureEncoding::rgba8) return width * height * 4;
    const std::size_t block_bytes = texture.encoding <= TextureEncoding::bc1_srgb ? 8 : 16;
    return ((width + 3) / 4) * ((height + 3) / 4) * block_bytes;
}

/// The same texture without the mips before `mip`.
constexpr TextureHeader from_mip(const TextureHeader& texture, std::uint32_t mip) {
    return {mip_side(texture.width, mip), mip_side(texture.height, mip), texture.mip_count - mip, texture.encoding};
}

/// Of all its mips, without the header.
constexpr std::size_t texel_bytes(const TextureHeader& texture) {
    std::size_t bytes = 0;
    for (std::uint32_t mip = 0; mip < texture.mip_count; ++mip) bytes += mip_bytes(texture, mip);
    return bytes;
}

constexpr std::uint32_t kTailSide = 64;

/// The first mip of the tail, which is loaded for as long as the texture has a user.
constexpr std::uint32_t tail_mip(const TextureHeader& texture) {
    std::uint32_t mip = 0;
    while (mip + 1 < texture.mip_count && mip_side(std::max(texture.width, texture.height), mip) > kTailSide) ++mip;
    return mip;
}

}  // namespace sprawl::format
