// The atlas of moving adverts, and the billboards that show it.
#pragma once

#include <sprawl/render/advert_atlas.h>
#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

constexpr uint kShortestAdvert = 4;  ///< Its length in texels at the last level.

struct Adverts {
    Texture2D<float3> near;
    Texture2D<float3> far;  ///< Every smaller level, side by side.
    uint side;              ///< The texels along an advert in `near`: a power of two.
    uint of_the_game;       ///< A bit for each that an extension has drawn.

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

/// An advert keeps its shape. A long board shows several side by side, and a blur of the advert fills what is left
/// over.
inline void paint_billboard(FramePtr frame, const Adverts& adverts, const SurfacePoint& point, Surface& surface) {
    const float2 sides = max(float2(length(point.u_step), length(point.v_step)), 1e-3f);
    const bool is_tall = sides.y > sides.x;
    const float lengths = 0.5f * max_lane(sides) / min_lane(sides);
    const float panels = max(round(lengths), 1.0f);
    const float2 scale = max(float2(lengths / panels, panels / lengths), 1.0f);
    const float2 on_board = (is_tall ? float2(point.uv.yx) : point.uv) * float2(panels, 1.0f);
    const float panel = clamp(floor(on_board.x), 0.0f, panels - 1.0f);
    const float2 uv = (on_board - float2(panel + 0.5f, 0.5f)) * scale + 0.5f;
    const float2 uv_dx = (is_tall ? float2(point.uv_dx.yx) : point.uv_dx) * float2(panels, 1.0f) * scale;
    const float2 uv_dy = (is_tall ? float2(point.uv_dy.yx) : point.uv_dy) * float2(panels, 1.0f) * scale;

    const uint choice = scramble(point.seed, 11u) + uint(panel);
    const float beyond = max(max_lane(abs(uv - 0.5f)) - 0.5f, 0.0f);
    const float2 blur = float2(min(6.0f * beyond, 0.25f), 0.0f);
    const uint advert = is_tall ? kWideAdverts + choice % kTallAdverts : choice % kWideAdverts;
    float3 colour = adverts.read(advert, uv, beyond > 0.0f ? abs(uv_dx) + blur : uv_dx,
                                 beyond > 0.0f ? abs(uv_dy) + 2.0f * float2(blur.yx) : uv_dy) *
                    exp(-3.0f * beyond);
    // Neighbours that show one advert show it in other colours, unless a designer chose them.
    const uint shuffle = (adverts.of_the_game >> advert & 1u) != 0u ? 2u : choice >> 8u & 3u;
    if (shuffle == 0u) colour = float3(colour.zyx);
    if (shuffle == 1u) colour = float3(colour.yzx);

    // From near, the grid of lamps hides the texels.
    constexpr float kLampShare = 0.8f;
    const float2 lamps = float2(512.0f, 256.0f);
    const float2 width = max(abs(uv_dx) + abs(uv_dy), 1e-6f) * lamps * 2.0f;
    const float lit =
        stripes(uv.x * lamps.x, width.x, 0.0f, kLampShare) * stripes(uv.y * lamps.y, width.y, 0.0f, kLampShare);
    colour *= lerp(lit / (kLampShare * kLampShare), 1.0f, saturate(max_lane(width)));
    surface.albedo = colour * 0.2f;
    surface.emission = colour * lerp(0.7f, 1.9f, frame->daylight.night);
}

}  // namespace sprawl::render
