#pragma once

#include <sprawl/render/detail/shadows/shadows.h>

namespace sprawl::render {

/// Starts the cascades. It needs no other stage.
void add_large_casters(const FrameContext& frame, FrameResources& resources);
/// Finishes them. It needs the G-buffer's depth.
void add_small_casters(const FrameContext& frame, FrameResources& resources);
/// The lamps' shadows and the cover from rain. It needs the visible lights.
void add_local_shadows(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
