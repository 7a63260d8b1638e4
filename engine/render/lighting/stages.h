#pragma once

#include <sprawl/render/common/frame_context.h>

namespace sprawl::render {

struct Lighting;
struct VisibleLight;

struct LightResources {
    graph::Image<float3> sky;
    /// For each light slot in use, about how much it adds to the picture: 0 if it is off, hidden or out of view.
    graph::Buffer<float> importance;
    graph::Buffer<VisibleLight> lights;  ///< By slot. Only those of some importance are set.
    graph::Buffer<uint> clusters;
    graph::Image<float> openness;
};

/// For any pass after add_fog_volume(). lighting.h has what shaders do with it.
[[nodiscard]] Lighting read_lighting(graph::Pass& pass, const FrameContext& frame, const FrameResources& resources);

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
