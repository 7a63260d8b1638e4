// The atlas of moving adverts, and the billboards that show it.
#pragma once

#include <sprawl/render/materials/shapes.h>
#include <sprawl/render/materials/surface.h>

namespace sprawl::render {

// Adverts are twice as long as they are broad, and lie one below another. The tall ones lie on their side.
constexpr uint kWideAdverts = 5;
constexpr uint kTallAdverts = 3;
constexpr uint kAdvertCount = kWideAdverts + kTallAdverts;
constexpr uint kShortestAdvert = 4;  ///< Its length in texels at the last level.

struct Adverts {
    Texture2D<float3> near;
    Texture2D<float3> far;  ///< Every smaller level, side by side.
    uint side;              ///< The texels along an advert in `near`: a power of two.

    float3 read_level(uint advert, float2 uv, uint level) const {
        const float2 size = float2(uint2(side >> level, side >> (level + 1u)));
        const float2 texel = clamp(uv * size, float2(0.5f), size - 0.5f) + float2(0.0f, float(advert) * size.y);
        const float2 whole = float2(uint2(side, side / 2u * kAdvertCount));
        if (level == 0u) return near.sample(kLinearClamp, texel / whole);
        return far.sample(kLinearClamp, (texel + float2(whole.x - 2.0f * size.x, 0.0f)) / (whole * float2(1.0f, 0.5f)));
    }

    /// Trilinear, with four taps along the pixel's longer side, since billboards are mostly seen down a street.
    float3 read(uint advert, float2 uv, float2 uv_dx, float2 uv_dy) const {
        const float2 texels = float2(1.0f, 0.5f) * float(side);
        const float2 lengths = float2(length(uv_dx * texels), length(uv_dy * texels));
        const float2 along = lengths.x > lengths.y ? uv_dx : uv_dy;
        const float last = float(first_bit_high(side / kShortestAdvert));
        const float level = min(log2(max(max(min_lane(lengths), max_lane(lengths) / 4.0f), 1.0f)), last - 1e-3f);
        float3 sum = float3(0.0f);
        for (int tap = 0; tap < 4; ++tap) {
            const float2 place = uv + along * (0.25f * float(tap) - 0.375f);
            sum +=
                lerp(read_level(advert, place, uint(level)), read_level(advert, place, uint(level) + 1u), frac(level));
        }
        return 0.25f * sum;
    }
};

inline void paint_billboard(FramePtr frame, const Adverts& adverts, const SurfacePoint& point, Surface& surface) {
    const uint choice = scramble(point.seed, 11u);
    const bool is_tall = length(point.v_step) > length(point.u_step);
    const float2 uv = is_tall ? float2(point.uv.yx) : point.uv;
    const float2 uv_dx = is_tall ? float2(point.uv_dx.yx) : point.uv_dx;
    const float2 uv_dy = is_tall ? float2(point.uv_dy.yx) : point.uv_dy;
    float3 colour =
        adverts.read(is_tall ? kWideAdverts + choice % kTallAdverts : choice % kWideAdverts, uv, uv_dx, uv_dy);
    // Neighbours that show one advert show it in other colours.
    if ((choice & 0x300u) == 0u) colour = float3(colour.zyx);
    if ((choice & 0x300u) == 0x100u) colour = float3(colour.yzx);

    // From near, the grid of lamps hides the texels.
    constexpr float kLampShare = 0.8f;
    const float2 lamps = float2(512.0f, 256.0f);
    const float2 width = max(abs(uv_dx) + abs(uv_dy), 1e-6f) * lamps * 2.0f;
    const float lit =
        stripes(uv.x * lamps.x, width.x, 0.0f, kLampShare) * stripes(uv.y * lamps.y, width.y, 0.0f, kLampShare);
    colour *= lerp(lit / (kLampShare * kLampShare), 1.0f, saturate(max_lane(width)));
    surface.albedo = colour * 0.2f;
    surface.emission = colour * lerp(0.6f, 2.4f, frame->daylight.night);
}

}  // namespace sprawl::render
