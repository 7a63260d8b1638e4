// Draws the tables of sky_tables.h. They are kept, and drawn again only when the sun or the weather has changed.
#pragma once

#include <sprawl/render/detail/common/brdf.h>
#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/sky_tables.h>

namespace sprawl::render {

inline float4 sky_key(FramePtr frame) {
    return float4(frame->daylight.atmosphere.to_sun, frame->daylight.atmosphere.overcast);
}

/// What the previous frame's tables show.
struct DrawnSky {
    Texture2D<float4> key;
    uint is_valid;

    bool is_current(FramePtr frame) const { return is_valid != 0u && key.load(int2(0)) == sky_key(frame); }
};

struct SharpSkyArgs {
    FramePtr frame;
    DrawnSky drawn;
    RWTexture2D<float4> key;
    RWTexture2D<float3> sharp;
};

SL_COMPUTE(8, 8, 1) inline void draw_sharp_sky(const SharpSkyArgs& args) {
    const int2 texel = this_pixel();
    if (texel == int2(0)) args.key.store(texel, sky_key(args.frame));
    if (args.drawn.is_current(args.frame)) return;
    const float root = float(texel.y) / float(kSharpSkySize.y - 1u);
    const float3 direction = direction_at(root * root, centre_uv(texel, kSharpSkySize).x * 2.0f * kPi);
    args.sharp.store(texel, sky_radiance(args.frame->daylight.atmosphere, direction) * args.frame->daylight.exposure);
}

struct BlurSkyArgs {
    FramePtr frame;
    DrawnSky drawn;
    Texture2D<float3> sharp;
    RWTexture2D<float3> blurred;
};

/// Each texel is what a surface mirrors that faces its way and is seen head-on.
SL_COMPUTE(8, 8, 1) inline void blur_sky(const BlurSkyArgs& args) {
    if (args.drawn.is_current(args.frame)) return;
    constexpr uint kSamples = 144;
    const uint2 texel = thread_id().xy;
    const uint level = texel.y / kBlurredSkySize.y;
    const float roughness = float(level + 1u) / float(kBlurLevels);
    const float root = 2.0f * float(texel.y % kBlurredSkySize.y) / float(kBlurredSkySize.y - 1u) - 1.0f;
    const float3 normal = direction_at(root * abs(root), centre_uv(int2(texel), kBlurredSkySize).x * 2.0f * kPi);
    // Steeper facets than these reflect into the surface.
    const float alpha = roughness * roughness;
    const float2 useful = float2(1.0f, 1.0f / (1.0f + alpha * alpha));
    float4 sum = float4(0.0f);
    for (uint index = 0; index < kSamples; ++index) {
        const float3 facet = sample_visible_normal(normal, normal, alpha, even_point(index, kSamples) * useful);
        const float3 direction = reflect(-normal, facet);
        sum += float4(sharp_environment(args.frame, args.sharp, direction), 1.0f) * saturate(dot(direction, normal));
    }
    args.blurred.store(int2(texel), float3(sum.xyz) / sum.w);
}

struct LobeTableArgs {
    RWTexture2D<float2> lobes;
    uint is_valid;
};

SL_COMPUTE(8, 8, 1) inline void draw_lobe_table(const LobeTableArgs& args) {
    if (args.is_valid != 0u) return;
    const float2 share = float2(this_pixel()) / float(kLobeTableSide - 1u);
    args.lobes.store(this_pixel(), lobe_albedo(max(share.x * share.x, 1e-3f), max(share.y, kSmoothest)));
}

}  // namespace sprawl::render
