// What the shared library holds, and how shaders find it.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

// The library's images follow the world's in the table of texture indices. A tiling has two.
constexpr uint kWordsSlot = 2 * format::kTilingCount;
constexpr uint kLibrarySlots = kWordsSlot + 1;

/// Half its albedo over the mean, and its roughness about a half.
inline uint colour_slot(format::Tiling tiling) { return 2u * uint(tiling); }
/// Its two slopes and its height, each about a half, and how open it is to the sky.
inline uint relief_slot(format::Tiling tiling) { return 2u * uint(tiling) + 1u; }

/// The index is kNoTexture unless some material needs the image.
inline Texture2D<float4> library_image(FramePtr frame, uint slot) {
    return {frame->scene.texture_indices[kMaxWorldTextures + slot]};
}

/// The bricks, slabs or boards in one tile.
struct Lattice {
    float2 blocks;  ///< Along and up; 0 if it has none.
    float stagger;  ///< Of every other row.

    float2 place_of(float2 uv) const {
        const float2 scaled = uv * blocks;
        return float2(scaled.x + float(int(floor(scaled.y)) & 1) * stagger, scaled.y);
    }
};

inline Lattice lattice_of(format::Tiling tiling) {
    using format::Tiling;
    if (tiling == Tiling::brick) return {float2(8.0f, 24.0f), 0.5f};
    if (tiling == Tiling::stone) return {float2(3.0f, 6.0f), 0.5f};
    if (tiling == Tiling::paving) return {float2(3.0f, 4.0f), 0.5f};
    if (tiling == Tiling::tiles) return {float2(8.0f, 8.0f), 0.0f};
    if (tiling == Tiling::planks) return {float2(1.0f, 12.0f), 0.5f};
    if (tiling == Tiling::ribs) return {float2(12.0f, 1.0f), 0.0f};
    return {float2(0.0f), 0.0f};
}

// The words are one image with a line for each, centred: first the brands, then their slogans.
constexpr uint kBrands = 12;
constexpr uint kFirstSlogan = kBrands;
constexpr uint kWordLines = kFirstSlogan + kBrands;
constexpr uint kLongestBrand = 6;
constexpr uint kLineLetters = 16;
constexpr uint kLineWidth = 512;  ///< In texels.
constexpr uint kLineHeight = 64;

/// How much of a pixel the letters of a line cover. `place` is in heights of the line from its middle, where a letter
/// takes a half, and `width` is the pixel's size.
inline float ink_of(FramePtr frame, uint line, float2 place, float2 width) {
    constexpr float kLength = float(kLineWidth) / float(kLineHeight);
    const Texture2D<float4> words = library_image(frame, kWordsSlot);
    if (abs(place.x) > 0.5f * kLength || abs(place.y) > 0.5f || words.index == format::kNoTexture) return 0.0f;
    const float2 to_uv = float2(1.0f / kLength, 1.0f / float(kWordLines));
    const float2 uv = float2(place.x + 0.5f * kLength, float(line) + 0.5f - place.y) * to_uv;
    const float ramp = words
                           .sample_grad(anisotropic_sampler(Wrap::clamp, Wrap::clamp), uv,
                                        float2(width.x * to_uv.x, 0.0f), float2(0.0f, width.y * to_uv.y))
                           .x;
    // An edge is stored as a ramp of two texels, which is made steeper where they are larger than pixels.
    return saturate(0.5f + (ramp - 0.5f) * max(1.0f, 2.0f / (max_lane(width) * float(kLineHeight))));
}

}  // namespace sprawl::render
