#include <sprawl/render/common/frame_resources.h>

namespace sprawl::render {

void add_effect_uploads(const FrameContext&, FrameResources&) {}

void add_decals(const FrameContext&, FrameResources&) {}

void add_particles(const FrameContext&, FrameResources&) {}

void add_debug_drawing(const FrameContext&, FrameResources&) {}

}  // namespace sprawl::render
