#include <sprawl/cook/detail/texture_cook.h>
#include <sprawl/format/texture.h>

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <boost/unordered/unordered_flat_set.hpp>
#include <stb_dxt.h>

namespace sprawl::cook::detail {
namespace {

using format::TextureEncoding;
using prefab::Image;

constexpr std::size_t kTexelBytes = 4;
constexpr std::size_t kAlphaByte = 3;
constexpr uint kBlockSide = 4;

// Block compression would mix the swatches of a palette, and saves little on so small an image.
constexpr std::size_t kTinyTexels = 64 * 64;
constexpr std::size_t kPaletteTexels = 512 * 512;
constexpr std::size_t kPaletteColours = 256;

bool stays_uncompressed(const Image& image) {
    const std::size_t texels = image.rgba.size() / kTexelBytes;
    if (texels <= kTinyTexels) return true;
    if (texels > kPaletteTexels) return false;
    boost::unordered_flat_set<uint> colours;
    for (std::size_t texel = 0; texel < texels && colours.size() <= kPaletteColours; ++texel) {
        uint colour = 0;
        std::memcpy(&colour, &image.rgba[texel * kTexelBytes], kTexelBytes);
        colours.insert(colour);
    }
    return colours.size() <= kPaletteColours;
}

TextureEncoding choose_encoding(const Image& image, bool keeps_alpha) {
    const bool is_srgb = image.use == Image::Use::colour;
    if (stays_uncompressed(image)) return is_srgb ? TextureEncoding::rgba8_srgb : TextureEncoding::rgba8;
    if (image.use == Image::Use::normal) return TextureEncoding::bc5;
    if (keeps_alpha) return is_srgb ? TextureEncoding::bc3_srgb : TextureEncoding::bc3;
    return is_srgb ? TextureEncoding::bc1_srgb : TextureEncoding::bc1;
}

/// For each alpha, the share of texels that have at least as much.
std::array<double, 256> alpha_coverage(const Image& image) {
    std::array<double, 256> shares{};
    for (std::size_t at = kAlphaByte; at < image.rgba.size(); at += kTexelBytes) ++shares[image.rgba[at]];
    std::partial_sum(shares.rbegin(), shares.rend(), shares.rbegin());
    const double texels = shares[0];
    for (double& share : shares) share /= texels;
    return shares;
}

/// Averaging thins a fence or a leaf away with distance. This raises alpha until about `share` passes the test again.
Image with_coverage(Image mip, uint passing_alpha, double share) {
    const std::array<double, 256> shares = alpha_coverage(mip);
    uint alpha = passing_alpha;
    for (uint lower = alpha - 1; lower > 0; --lower) {
        if (std::abs(shares[lower] - share) < std::abs(shares[alpha] - share)) alpha = lower;
    }
    for (std::size_t at = kAlphaByte; at < mip.rgba.size(); at += kTexelBytes) {
        mip.rgba[at] = std::uint8_t(std::min(mip.rgba[at] * passing_alpha / alpha, 255u));
    }
    return mip;
}

void compress(const Image& image, TextureEncoding encoding, std::span<std::byte> out) {
    auto* block = reinterpret_cast<unsigned char*>(out.data());
    if (encoding >= TextureEncoding::rgba8) return void(std::ranges::copy(image.rgba, block));

    const std::size_t block_bytes = format::mip_bytes({kBlockSide, kBlockSide, 1, encoding}, 0);
    const std::size_t channels = encoding == TextureEncoding::bc5 ? 2 : kTexelBytes;
    const bool has_alpha = encoding == TextureEncoding::bc3 || encoding == TextureEncoding::bc3_srgb;
    for (uint top = 0; top < image.height; top += kBlockSide) {
        for (uint left = 0; left < image.width; left += kBlockSide, block += block_bytes) {
            std::array<unsigned char, kBlockSide * kBlockSide * kTexelBytes> texels;
            for (uint texel = 0; texel < kBlockSide * kBlockSide; ++texel) {
                const std::size_t x = std::min(left + texel % kBlockSide, image.width - 1);
                const std::size_t y = std::min(top + texel / kBlockSide, image.height - 1);
                std::copy_n(&image.rgba[(y * image.width + x) * kTexelBytes], channels, &texels[texel * channels]);
                if (channels == kTexelBytes && !has_alpha) texels[texel * channels + kAlphaByte] = 255;
            }
            if (encoding == TextureEncoding::bc5) {
                stb_compress_bc5_block(block, texels.data());
            } else {
                stb_compress_dxt_block(block, texels.data(), has_alpha, STB_DXT_HIGHQUAL);
            }
        }
    }
}

}  // namespace

AlphaUse alpha_use(const prefab::Library& library, std::size_t index) {
    AlphaUse use;
    for (const format::Material& material : library.materials) {
        if (material.base_colour_map.texture != index || material.base_colour.w <= 0) continue;
        if (material.alpha_cutoff > 0) return {true, material.alpha_cutoff / material.base_colour.w};
        use.is_kept |= (material.flags & format::kMaterialBlended) != 0;
    }
    return use;
}

Result<std::vector<std::byte>> cook_texture(const prefab::Library& library, std::size_t index) {
    const Image& image = library.images[index];
    const uint longer_side = std::max(image.width, image.height);
    if (longer_side > format::kMaxTextureSide) {
        return fail(ErrorCode::bad_input, "it is ", image.width, " by ", image.height, " pixels, and the limit is ",
                    format::kMaxTextureSide);
    }
    if (image.rgba.empty() || image.rgba.size() != kTexelBytes * image.width * image.height) {
        return fail(ErrorCode::bad_input, "it has ", image.rgba.size(), " bytes for ", image.width, " by ",
                    image.height, " pixels");
    }
    const auto [keeps_alpha, threshold] = alpha_use(library, index);
    const auto passing_alpha = uint(std::ceil(std::min(threshold, 1.0f) * 255));
    const double coverage = passing_alpha > 0 ? alpha_coverage(image)[passing_alpha] : 1;
    const format::TextureHeader header{image.width, image.height, uint(std::bit_width(longer_side)),
                                       choose_encoding(image, keeps_alpha)};

    std::vector<std::byte> bytes(sizeof header);
    std::memcpy(bytes.data(), &header, sizeof header);
    const auto append = [&](const Image& mip, uint level) {
        const std::size_t size = format::mip_bytes(header, level);
        bytes.resize(bytes.size() + size);
        compress(mip, header.encoding, std::span{bytes}.last(size));
    };
    append(image, 0);
    Image mip;
    for (uint level = 1; level < header.mip_count; ++level) {
        mip = halve(level == 1 ? image : mip, keeps_alpha);
        append(passing_alpha > 0 ? with_coverage(mip, passing_alpha, coverage) : mip, level);
    }
    return bytes;
}

}  // namespace sprawl::cook::detail
