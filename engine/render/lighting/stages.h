#pragma once

#include <sprawl/render/common/frame_context.h>

namespace sprawl::render {

struct LightResources {
    graph::Image<float3> sky;
};

/// Once for all views.
void add_sky(const FrameContext& frame, FrameResources& resources);
/// Once for all views. On async compute.
void add_tone_table(const FrameContext& frame, FrameResources& resources);
void add_visible_lights(const FrameContext& frame, FrameResources& resources);
/// On async compute.
void add_ambient_occlusion(const FrameContext& frame, FrameResources& resources);
void add_fog_volume(const FrameContext& frame, FrameResources& resources);
/// Makes the radiance.
void add_opaque_lighting(const FrameContext& frame, FrameResources& resources);
void add_reflected_light(const FrameContext& frame, FrameResources& resources);
/// Replaces the radiance.
void add_antialiasing(const FrameContext& frame, FrameResources& resources);
/// Replaces the radiance.
void add_depth_of_field(const FrameContext& frame, FrameResources& resources);
/// Makes the picture.
void add_tone_mapping(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
