#pragma once

#include <sprawl/render/geometry/blended.h>
#include <sprawl/render/geometry/visibility.h>
#include <sprawl/render/shadows/shadows.h>

namespace sprawl::render {

struct GeometryResources {
    Visibility visibility;
    CameraCulling culling;
    ShadowMaps shadows;
    BlendedLayers blended;
};

/// Draws what the previous frame's depth does not hide.
void add_early_geometry(const FrameContext& frame, FrameResources& resources);
/// Draws the rest that is opaque and in sight.
void add_late_geometry(const FrameContext& frame, FrameResources& resources);
/// Of all that is opaque. On async compute.
void add_depth_pyramid(const FrameContext& frame, FrameResources& resources);

/// Starts the cascades. It needs no other stage.
void add_large_casters(const FrameContext& frame, FrameResources& resources);
/// Finishes them. It needs the G-buffer's depth.
void add_small_casters(const FrameContext& frame, FrameResources& resources);
/// The lamps' shadows and the cover from rain. It needs the visible lights.
void add_local_shadows(const FrameContext& frame, FrameResources& resources);

/// It needs the G-buffer's depth.
void add_blended_geometry(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
