#include <sprawl/render/common/frame_resources.h>

namespace sprawl::render {

void add_surface_library(const FrameContext&, FrameResources&) {}

void add_adverts(const FrameContext&, FrameResources&) {}

void add_gbuffer(const FrameContext& frame, FrameResources& resources) { resources.surfaces.gbuffer = add_materials(frame, resources.geometry.visibility); }

void add_glass(const FrameContext&, FrameResources&) {}

}  // namespace sprawl::render
