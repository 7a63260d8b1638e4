// From the triangle at each pixel to the G-buffer.
#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/geometry/resolve_point.h>
#include <sprawl/render/detail/materials/material.h>
#include <sprawl/render/detail/shadows/rain_cover.h>

namespace sprawl::render {

struct ResolveArgs {
    FramePtr frame;
    VisibilityBuffer visibility;
    GBuffer<RWTexture2D> gbuffer;
    Adverts adverts;
    RainCover cover;
    uint is_anisotropic;  ///< Whether layers are, which is slow on software Vulkan.
};

template <class Displace>
void resolve_with(const ResolveArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const VisibleTriangle visible = args.visibility.at(args.frame, pixel);
    args.gbuffer.depth.store(pixel, visible.depth);
    if (visible.depth == 0.0f) {
        args.gbuffer.motion.store(pixel, motion_of(args.frame, float4(ray_through(args.frame, pixel), 0.0f)));
        return;
    }
    ResolvedPoint resolved = resolve_point<Displace>(args.frame, pixel, visible);
    resolved.point.shelter = args.cover.shelter_at(resolved.point.position, resolved.point.face_normal);
    args.gbuffer.motion.store(pixel, resolved.motion);
    store_surface(
        args.gbuffer, pixel,
        evaluate_material(args.frame, args.adverts, resolved.material, resolved.point, resolved.vertex_colour.xyz,
                          resolved.tint.xyz, resolved.normal, args.is_anisotropic != 0u));
}

SL_COMPUTE(8, 8, 1) inline void resolve_materials(const ResolveArgs& args) { resolve_with<DisplacementSlot>(args); }

}  // namespace sprawl::render
