// A game's surfaces. They have a pass of their own, which runs only if the slot is filled: a driver takes seconds to
// compile the engine's materials, and a saved filler need not wait for that.
#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/geometry/resolve_point.h>
#include <sprawl/render/detail/shadows/rain_cover.h>

namespace sprawl::render {

struct PaintArgs {
    FramePtr frame;
    VisibilityBuffer visibility;
    GBuffer<RWTexture2D> gbuffer;
    RainCover cover;
};

template <class Paint, class Displace>
void paint_with(const PaintArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const VisibleTriangle visible = args.visibility.at(args.frame, pixel);
    if (visible.depth == 0.0f) return;
    const Ptr<const format::MeshHeader> mesh = visible.instance->mesh;
    const TriangleRef triangle = triangle_of(mesh, clusters_of(mesh) + visible.cluster, visible.triangle);
    if (!paints<Paint>(args.frame->scene.materials + triangle.material)) return;

    ResolvedPoint resolved = resolve_point<Displace>(args.frame, pixel, visible);
    resolved.point.shelter = args.cover.shelter_at(resolved.point.position, resolved.point.face_normal);
    Surface surface = load_surface(args.gbuffer, pixel);
    Paint::paint({args.frame, resolved.material, resolved.point}, surface);
    store_surface(args.gbuffer, pixel, surface);
}

/// Only its replacement is ever dispatched.
SL_COMPUTE(8, 8, 1) inline void paint_surfaces(const PaintArgs&) {}

}  // namespace sprawl::render
