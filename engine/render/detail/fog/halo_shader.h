// The wide halo that damp air gives to whatever glows. Unlike bloom it lies in the scene: it grows with the air before
// its source, and a nearer thing stands dark against it.
#pragma once

#include <sprawl/render/detail/common/sampling.h>
#include <sprawl/render/detail/fog/air.h>

namespace sprawl::render {

/// The fine image has a texel for so many pixels each way.
constexpr uint kHaloShrink = 6;

/// From 0 at the eye to 1 where the air hides all.
inline float air_before(FramePtr frame, int2 pixel, float depth) {
    const float3 ray = ray_through(frame, pixel);
    const float metres = length(ray) * frame->camera.view.near_plane / max(depth, 1e-7f);
    return sqrt(1.0f - air_transmittance(frame, normalize(ray), metres));
}

/// The images hold scattered light, and that light's sum times the air before its source.
struct HaloSourceArgs {
    FramePtr frame;
    Texture2D<float3> radiance;
    Texture2D<float> depth;
    RWTexture2D<float4> fine;
    uint2 size;  ///< Of `fine`.
};

SL_COMPUTE(8, 8, 1) inline void find_halo_sources(const HaloSourceArgs& args) {
    // Dimmer things are lit by the same lamps as the air is, and a glint would flicker.
    constexpr float kDimmest = 0.1f, kBrightest = 8.0f;
    const int2 texel = this_pixel();
    if (!is_inside(texel, args.size)) return;
    const float2 pixels = float2(args.frame->camera.view.size);
    float4 sum = float4(0.0f);
    for (uint tap = 0; tap < 9u; ++tap) {
        const float2 place = (float2(texel) + (float2(uint2(tap % 3u, tap / 3u)) + 0.5f) / 3.0f) / float2(args.size);
        const float3 light = args.radiance.sample(kLinearClamp, place);
        const float peak = max_lane(light);
        if (!(peak > kDimmest)) continue;
        const int2 pixel = int2(place * pixels);
        const float air = air_before(args.frame, pixel, args.depth.load(pixel));
        const float3 scattered = light * (min(peak - kDimmest, kBrightest) / peak * air);
        sum += float4(scattered, sum_lanes(scattered) * air);
    }
    args.fine.store(texel, sum / 9.0f);
}

struct HaloBlurArgs {
    Texture2D<float4> fine;
    Texture2D<float4> coarse;
    RWTexture2D<float4> target;
    uint2 size;  ///< Of `target`.
};

SL_COMPUTE(8, 8, 1) inline void shrink_halo(const HaloBlurArgs& args) {
    if (!is_inside(this_pixel(), args.size)) return;
    const float2 uv = centre_uv(this_pixel(), args.size);
    args.target.store(this_pixel(), sample_soft(args.fine, uv, 0.4f / float2(args.size)));
}

/// The widths are shares of the picture's height.
SL_COMPUTE(8, 8, 1) inline void spread_halo(const HaloBlurArgs& args) {
    if (!is_inside(this_pixel(), args.size)) return;
    const float2 uv = centre_uv(this_pixel(), args.size);
    const float2 height = float2(float(args.size.y) / float(args.size.x), 1.0f);
    args.target.store(this_pixel(), sample_soft(args.fine, uv, height * 0.01f) * 0.25f +
                                        sample_soft(args.coarse, uv, height * 0.022f) * 0.4f +
                                        sample_soft(args.coarse, uv, height * 0.06f) * 0.35f);
}

struct HaloArgs {
    FramePtr frame;
    Texture2D<float4> halo;
    Texture2D<float> depth;
    RWTexture2D<float3> radiance;
};

SL_COMPUTE(8, 8, 1) inline void add_halo(const HaloArgs& args) {
    const FramePtr frame = args.frame;
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, frame->camera.view.size)) return;
    const float4 halo = args.halo.sample(kLinearClamp, centre_uv(pixel, frame->camera.view.size));
    const float3 light = halo.xyz;
    const float reached =
        saturate(air_before(frame, pixel, args.depth.load(pixel)) * sum_lanes(light) / (halo.w + 1e-9f));
    args.radiance.store(pixel, args.radiance.load(pixel) + light * (1.3f * reached * reached * frame->daylight.night));
}

}  // namespace sprawl::render
