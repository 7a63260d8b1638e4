#pragma once

#include <sprawl/shader/all.h>

struct BarsArgs {
    sprawl::Ptr<const float> heights;  ///< For each column, as a share of the picture's.
    sprawl::RWTexture2D<sprawl::float3> picture;
    sprawl::uint2 size;
};

struct BarsStyle {
    sprawl::float3 colour;
};

SL_COMPUTE(8, 8, 1) inline void draw_bars(const BarsArgs& args, sprawl::ConstantBuffer<BarsStyle> style) {
    using namespace sprawl;
    const uint2 pixel = thread_id().xy;
    if (pixel.x >= args.size.x || pixel.y >= args.size.y) return;
    const float height = 1.0f - (float(pixel.y) + 0.5f) / float(args.size.y);
    if (height < args.heights[pixel.x]) args.picture.store(int2(pixel), style->colour);
}
