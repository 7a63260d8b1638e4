// Makes a tiling's two images, with their mips, in a buffer.
#pragma once

#include <sprawl/render/detail/materials/library/tilings.h>

namespace sprawl::render {

struct TilingArgs {
    Ptr<uint> colour;  ///< The texels of one mip, which the next one follows.
    Ptr<uint> relief;
    Ptr<float2> heights;  ///< With the depth that scales each.
    uint side;            ///< Of that mip: a power of two.
    format::Tiling tiling;

    uint index_of(int2 texel) const {
        const uint2 wrapped = uint2(texel) & (side - 1u);
        return wrapped.y * side + wrapped.x;
    }
};

SL_COMPUTE(8, 8, 1) inline void paint_tiling_texels(const TilingArgs& args) {
    const int2 texel = this_pixel();
    const TilingPoint point = paint_tiling(args.tiling, centre_uv(texel, uint2(args.side)));
    args.colour[args.index_of(texel)] = pack_unorm4x8(float4(0.5f * point.colour, 0.5f + point.roughness));
    args.heights[args.index_of(texel)] = float2(point.height, point.depth);
}

SL_COMPUTE(8, 8, 1) inline void find_tiling_slopes(const TilingArgs& args) {
    const int2 texel = this_pixel();
    const float2 here = args.heights[args.index_of(texel)];
    const float4 around =
        float4(args.heights[args.index_of(texel + int2(1, 0))].x, args.heights[args.index_of(texel + int2(0, 1))].x,
               args.heights[args.index_of(texel - int2(1, 0))].x, args.heights[args.index_of(texel - int2(0, 1))].x);
    const float2 slope = float2(around.x - around.z, around.y - around.w) * (0.5f * here.y * float(args.side));
    const float openness = 1.0f - saturate(-0.2f - here.x) * 2.0f;
    args.relief[args.index_of(texel)] = pack_unorm4x8(float4(0.5f + 0.5f * slope, 0.5f + here.x, openness));
}

/// Makes the mip after the one that the arguments give.
SL_COMPUTE(8, 8, 1) inline void halve_tiling(const TilingArgs& args) {
    const int2 texel = this_pixel();
    const uint side = args.side / 2u;
    if (!is_inside(texel, uint2(side))) return;
    float4 colour = float4(0.0f);
    float4 relief = float4(0.0f);
    for (int corner = 0; corner < 4; ++corner) {
        const uint source = args.index_of(texel * 2 + int2(corner & 1, corner >> 1));
        colour += unpack_unorm4x8(args.colour[source]);
        relief += unpack_unorm4x8(args.relief[source]);
    }
    const uint target = args.side * args.side + uint(texel.y) * side + uint(texel.x);
    args.colour[target] = pack_unorm4x8(0.25f * colour);
    args.relief[target] = pack_unorm4x8(0.25f * relief);
}

}  // namespace sprawl::render
