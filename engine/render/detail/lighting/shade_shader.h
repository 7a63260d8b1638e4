// From the G-buffer to light: the sun or moon, the lamps, the sky and the haze.
#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/lighting/lighting.h>
#include <sprawl/render/detail/lighting/occlusion_shader.h>
#include <sprawl/render/detail/sky/sky_view.h>

namespace sprawl::render {

struct ShadeArgs {
    Lighting lighting;
    GBuffer<Texture2D> gbuffer;
    TracedLight traced;
    Texture2D<float2> openness;
    uint has_openness;
    float dither;  ///< 1 if TAA will average it, and else 0.
    RWTexture2D<float3> radiance;
};

inline float3 light_surface(const ShadeArgs& args, int2 pixel, float depth, float3 position) {
    const FramePtr frame = args.lighting.frame;
    Surface surface = load_surface(args.gbuffer, pixel);
    if (args.has_openness != 0u) {
        surface.occlusion *= smooth_openness(frame, args.openness, pixel, depth);
    }
    const Shading shading =
        shade_surface(args.lighting, surface, position, pixel_noise(pixel, frame->number), args.traced, pixel);
    return surface.emission + shading.diffuse + shading.specular;
}

SL_COMPUTE(8, 8, 1) inline void shade(const ShadeArgs& args) {
    const FramePtr frame = args.lighting.frame;
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, frame->camera.view.size)) return;
    const float depth = args.gbuffer.depth.load(pixel);
    const float3 direction = normalize(ray_through(frame, pixel));
    const float2 dither =
        (float2(pixel_noise(pixel, frame->number), pixel_noise(int2(pixel.y, pixel.x), frame->number)) - 0.5f) *
        args.dither;
    float3 radiance;
    constexpr float kEndless = 1e7f;
    float metres = kEndless;
    if (depth == 0.0f && direction.y < 0.0f) {
        // Beyond the world lies a plain, so that the city does not float in the sky.
        metres = min(max(frame->camera.pattern_origin.y, 1.0f) / -direction.y, kEndless);
        radiance = plain_radiance(frame, direction, metres);
    } else if (depth == 0.0f) {
        radiance = visible_sky(frame, args.lighting.sky.sharp, direction, 0.5f + dither.x);
    } else {
        const float3 position = position_at(frame, pixel, depth);
        radiance = light_surface(args, pixel, depth, position);
        metres = length(position);
        const float hidden = hidden_by_scud(frame, position);
        if (hidden > 0.0f) radiance = lerp(radiance, sky_towards(args.lighting.sky.sharp, direction), hidden);
    }
    radiance = fog_up_to(args.lighting, direction * metres, dither).over(radiance);
    args.radiance.store(pixel, is_nan(radiance) ? float3(0.0f) : clamp(radiance, 0.0f, kBrightestRadiance));
}

}  // namespace sprawl::render
