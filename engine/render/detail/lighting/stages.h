#pragma once

#include <sprawl/render/detail/sky/sky_tables.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

struct Lighting;
struct OcclusionArgs;
struct TracedLight;
struct VisibleLight;

struct LightResources {
    SkyTables<graph::Image> sky;
    graph::Image<float3> tone_table;
    /// For each light slot in use, about how much it adds to the picture: 0 if it is off, hidden or out of view.
    graph::Buffer<float> importance;
    graph::Buffer<VisibleLight> lights;  ///< By slot. Only those of some importance are set.
    graph::Buffer<uint> clusters;
    graph::Image<float2> openness;
    graph::Image<float3> ambient;  ///< This and the next have no pixels unless rays made them.
    graph::Image<float> sunlit;
    graph::Image<float3> fog;
    uint froxel_shift = 0;  ///< 0 if there is no fog volume.
};

[[nodiscard]] SkyTables<Texture2D> read_sky(graph::Pass& pass, const SkyTables<graph::Image>& sky);
/// For any pass after add_fog_volume(). lighting.h has what shaders do with it.
[[nodiscard]] Lighting read_lighting(graph::Pass& pass, const FrameContext& frame, const FrameResources& resources);
[[nodiscard]] TracedLight read_traced_light(graph::Pass& pass, const LightResources& light);
/// It writes the openness.
[[nodiscard]] OcclusionArgs occlusion_args(graph::Pass& pass, const FrameContext& frame,
                                           const FrameResources& resources);

/// Once for all views.
void add_sky(const FrameContext& frame, FrameResources& resources);
/// Once for all views. On async compute.
void add_tone_table(const FrameContext& frame, FrameResources& resources);
void add_visible_lights(const FrameContext& frame, FrameResources& resources);
/// On async compute.
void add_ambient_occlusion(const FrameContext& frame, FrameResources& resources);
void add_fog_volume(const FrameContext& frame, FrameResources& resources);
void add_halos(const FrameContext& frame, FrameResources& resources);
/// Makes the radiance.
void add_opaque_lighting(const FrameContext& frame, FrameResources& resources);
void add_reflected_light(const FrameContext& frame, FrameResources& resources);
/// Replaces the radiance with one that later stages may change. At a render scale below 1 it has the settings' size.
void add_antialiasing(const FrameContext& frame, FrameResources& resources);
/// Replaces the radiance.
void add_depth_of_field(const FrameContext& frame, FrameResources& resources);
/// Makes the picture.
void add_tone_mapping(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
