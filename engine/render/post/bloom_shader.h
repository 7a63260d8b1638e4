// Bloom: the picture is halved again and again, and the halves are blurred back up into one another.
#pragma once

#include <sprawl/render/post/sampling.h>

namespace sprawl::render {

struct BloomArgs {
    Texture2D<float3> source;
    RWTexture2D<float3> target;
    uint2 size;  ///< Of the target.
};

SL_COMPUTE(8, 8, 1) inline void halve_bloom(const BloomArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float2 uv = centre_uv(pixel, args.size);
    const float3 mean =
        lerp(args.source.sample(kLinearClamp, uv), sample_corners(args.source, uv, 0.5f / float2(args.size)), 0.75f);
    // The sun's glint on one pixel would flicker over the whole screen.
    constexpr float kBrightest = 24.0f;
    args.target.store(pixel, mean * min(1.0f, kBrightest / (max_lane(mean) + 1e-6f)));
}

SL_COMPUTE(8, 8, 1) inline void spread_bloom(const BloomArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    constexpr float kWiderShare = 0.7f;
    const float3 wider = sample_corners(args.source, centre_uv(pixel, args.size), 1.25f / float2(args.size));
    args.target.store(pixel, lerp(args.target.load(pixel), wider, kWiderShare));
}

}  // namespace sprawl::render
