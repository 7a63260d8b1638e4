#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

struct InsetArgs {
    Texture2D<float3> inset;
    RWTexture2D<float3> picture;
    int2 corner;
    uint2 size;
    uint2 picture_size;
    uint is_mirrored;
};

/// Inside a dark rim with round corners.
SL_COMPUTE(8, 8, 1) inline void draw_inset(const InsetArgs& args) {
    const int2 pixel = this_pixel();
    const int2 target = pixel + args.corner;
    if (!is_inside(pixel, args.size) || !is_inside(target, args.picture_size)) return;
    const float2 half_size = float2(args.size) * 0.5f;
    const float radius = min_lane(half_size) * 0.4f;
    const float2 past_straight = abs(float2(pixel) + 0.5f - half_size) - half_size + radius;
    const float inside = radius - length(max(past_straight, 0.0f));
    const int x = args.is_mirrored != 0u ? int(args.size.x) - 1 - pixel.x : pixel.x;
    const float3 framed = lerp(float3(0.04f), args.inset.load(int2(x, pixel.y)), saturate(inside - radius * 0.12f));
    args.picture.store(target, lerp(args.picture.load(target), framed, saturate(inside + 0.5f)));
}

}  // namespace sprawl::render
