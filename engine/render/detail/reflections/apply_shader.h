#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/fog/air.h>
#include <sprawl/render/detail/lighting/surroundings.h>
#include <sprawl/render/reflected_light.h>

namespace sprawl::render {

struct ApplyReflectionsArgs {
    FramePtr frame;
    ReflectedLight reflected;
    GBuffer<Texture2D> gbuffer;
    SkyTables<Texture2D> sky;
    TracedLight traced;
    RWTexture2D<float3> radiance;
};

/// What rays answer takes the place of the surroundings that lighting assumed.
SL_COMPUTE(8, 8, 1) inline void apply_reflections(const ApplyReflectionsArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const float4 hits = args.reflected.at(uint2(pixel));
    if (hits.w == 0.0f) return;

    const Surface surface = load_surface(args.gbuffer, pixel);
    const float3 position = position_at(args.frame, pixel, args.gbuffer.depth.load(pixel));
    const Reflector reflector = make_reflector(args.sky, surface, -normalize(position));
    const float3 estimate = estimated_ambient(args.frame, surface.normal, position);
    const float3 assumed = surroundings(args.frame, args.sky, reflector, position) *
                           unsheltered_share(args.traced.ambient_or(pixel, estimate), estimate);
    const float3 change = float3(hits.xyz) - assumed * hits.w;
    // It fades towards the roughest traced, so that that shows as no line.
    const float seen = air_transmittance(args.frame, -reflector.to_eye, length(position)) *
                       saturate((kRoughestTraced - surface.roughness) * 12.0f);
    args.radiance.store(pixel, max(args.radiance.load(pixel) + reflector.reflectance * change * seen, 0.0f));
}

}  // namespace sprawl::render
