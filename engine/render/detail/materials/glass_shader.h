// Lays the blended surfaces over the lit scene, from back to front.
#pragma once

#include <sprawl/render/detail/common/maps.h>
#include <sprawl/render/detail/geometry/blended_buffer.h>
#include <sprawl/render/detail/geometry/resolve_point.h>
#include <sprawl/render/detail/lighting/lighting.h>

namespace sprawl::render {

struct GlassArgs {
    Lighting lighting;
    BlendedBuffer blended;
    RWTexture2D<float3> radiance;
};

/// The glass is thin: it bends no ray. What it neither mirrors nor scatters passes through, in its colour.
template <class Paint>
float3 glass_over(const Lighting& lighting, const ResolvedPoint& resolved, float3 behind, float noise) {
    const FramePtr frame = lighting.frame;
    const Ptr<const format::Material> material = resolved.material;
    const float alpha = saturate(resolved.colour.w * material->base_colour.w *
                                 sample_map(frame, material->base_colour_map, resolved.point).w);
    if (alpha == 0.0f) return behind;
    Surface surface = mapped_surface(frame, material, resolved.point, resolved.colour.xyz, resolved.normal);
    if constexpr (kFills<Paint, SurfaceSlot> && Paint::kCoversGlass) {
        if (paints<Paint>(material)) Paint::paint({frame, material, resolved.point}, surface);
    }
    const Shading shading = shade_surface(lighting, surface, resolved.point.position, noise);
    const float clear = material->transmission;
    const float3 own = surface.emission + shading.specular + shading.diffuse * (1.0f - clear);
    const float3 through = surface.albedo * saturate(1.0f - shading.reflectance) * (clear * (1.0f - surface.metallic));
    // The glow of the air in front is in `behind` already, and the glass does not dim it.
    const Fog fog = fog_up_to(lighting, resolved.point.position);
    return lerp(behind, fog.over(own) + through * max(behind - fog.glow, 0.0f), alpha);
}

template <class Paint, class Displace>
void blend_glass_with(const GlassArgs& args) {
    const FramePtr frame = args.lighting.frame;
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, frame->camera.view.size) || args.blended.at(frame, pixel, 0u).depth == 0.0f) return;
    float3 radiance = args.radiance.load(pixel);
    for (uint layer = kBlendedLayers; layer > 0u; --layer) {
        const VisibleTriangle visible = args.blended.at(frame, pixel, layer - 1u);
        if (visible.depth == 0.0f) continue;
        radiance = glass_over<Paint>(args.lighting, resolve_point<Displace>(frame, pixel, visible), radiance,
                                     pixel_noise(pixel, frame->number));
    }
    if (!is_nan(radiance)) args.radiance.store(pixel, min(radiance, kBrightestRadiance));
}

SL_COMPUTE(8, 8, 1) inline void blend_glass(const GlassArgs& args) {
    blend_glass_with<SurfaceSlot, DisplacementSlot>(args);
}

}  // namespace sprawl::render
