#pragma once

#include <sprawl/render/detail/geometry/blended.h>
#include <sprawl/render/detail/geometry/visibility.h>

namespace sprawl::render {

struct GeometryResources {
    Visibility visibility;
    CameraCulling culling;
    BlendedLayers blended;
};

/// Draws what the previous frame's depth does not hide.
void add_early_geometry(const FrameContext& frame, FrameResources& resources);
/// Draws the rest that is opaque and in sight.
void add_late_geometry(const FrameContext& frame, FrameResources& resources);
/// Of all that is opaque. On async compute.
void add_depth_pyramid(const FrameContext& frame, FrameResources& resources);

/// It needs the G-buffer's depth.
void add_blended_geometry(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
