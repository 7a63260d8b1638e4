#pragma once

#include <sprawl/render/geometry/blended.h>
#include <sprawl/render/geometry/visibility.h>
#include <sprawl/render/shadows/shadows.h>

namespace sprawl::render {

struct GeometryResources {
    Visibility visibility;
    graph::Buffer<uint> shadow_depths;
    ShadowMaps shadows;
    BlendedLayers blended;
};

/// Once for all views.
void add_deformation(const FrameContext& frame, FrameResources& resources);
/// Once for all views.
void add_traced_set(const FrameContext& frame, FrameResources& resources);
void add_opaque_geometry(const FrameContext& frame, FrameResources& resources);
/// Of all that is opaque. On async compute.
void add_depth_pyramid(const FrameContext& frame, FrameResources& resources);
void add_cascades(const FrameContext& frame, FrameResources& resources);
void add_local_shadows(const FrameContext& frame, FrameResources& resources);
void add_blended_geometry(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
