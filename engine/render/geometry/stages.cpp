#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/shadows/shadows.h>

namespace sprawl::render {

void add_deformation(const FrameContext&, FrameResources&) {}

void add_traced_set(const FrameContext&, FrameResources&) {}

void add_opaque_geometry(const FrameContext& frame, FrameResources& resources) {
    resources.geometry.visibility = add_visibility(frame);
}

void add_depth_pyramid(const FrameContext&, FrameResources&) {}

void add_cascades(const FrameContext& frame, FrameResources& resources) {
    resources.geometry.shadow_depths = add_shadows(frame);
    resources.geometry.shadows.cascades = resources.geometry.shadow_depths;
}

void add_local_shadows(const FrameContext&, FrameResources&) {}

void add_blended_geometry(const FrameContext&, FrameResources&) {}

}  // namespace sprawl::render
