// Bloom: the picture is shrunk three times, to a quarter each time, and one pass blurs the three into a glow.
#pragma once

#include <sprawl/render/detail/common/sampling.h>

namespace sprawl::render {

struct ShrinkArgs {
    Texture2D<float3> source;
    RWTexture2D<float3> target;
    uint2 size;  ///< Of the target.
};

SL_COMPUTE(8, 8, 1) inline void shrink_light(const ShrinkArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float3 mean = sample_soft(args.source, centre_uv(pixel, args.size), 0.5f / float2(args.size));
    // The sun's glint on one pixel would flicker over the whole screen.
    constexpr float kBrightest = 24.0f;
    args.target.store(pixel, mean * min(1.0f, kBrightest / (max_lane(mean) + 1e-6f)));
}

struct BloomArgs {
    Texture2D<float3> fine;
    Texture2D<float3> middle;
    Texture2D<float3> coarse;
    RWTexture2D<float3> bloom;
    uint2 size;  ///< Of the bloom and of `fine`.
};

/// Blurs that each are twice as wide as the last and carry about as much light, like the glare in an eye.
SL_COMPUTE(8, 8, 1) inline void gather_bloom(const BloomArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float2 uv = centre_uv(pixel, args.size);
    const float2 texel = 1.0f / float2(args.size);
    args.bloom.store(pixel, args.fine.load(pixel) * 0.26f + sample_soft(args.fine, uv, texel * 1.7f) * 0.26f +
                                sample_soft(args.middle, uv, texel * 3.0f) * 0.2f +
                                sample_soft(args.middle, uv, texel * 7.0f) * 0.15f +
                                sample_soft(args.coarse, uv, texel * 16.0f) * 0.13f);
}

}  // namespace sprawl::render
