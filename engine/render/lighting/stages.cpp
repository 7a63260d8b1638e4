#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/lighting/lighting.h>
#include <sprawl/render/post/post.h>
#include <sprawl/render/reflections/reflections.h>
#include <sprawl/render/sky/daylight.h>

namespace sprawl::render {

void add_sky(const FrameContext& frame, FrameResources& resources) { resources.light.sky = add_sky_table(frame); }

void add_tone_table(const FrameContext&, FrameResources&) {}

void add_visible_lights(const FrameContext&, FrameResources&) {}

void add_ambient_occlusion(const FrameContext&, FrameResources&) {}

void add_fog_volume(const FrameContext&, FrameResources&) {}

void add_opaque_lighting(const FrameContext& frame, FrameResources& resources) { resources.radiance = add_lighting(frame, resources.surfaces.gbuffer, resources.geometry.visibility.pyramid, resources.geometry.shadow_depths, resources.light.sky); }

void add_reflected_light(const FrameContext& frame, FrameResources& resources) { if (frame.settings.reflections == Reflections::screen) { add_reflections(frame, resources.surfaces.gbuffer, resources.geometry.visibility.pyramid, resources.light.sky, resources.radiance); } }

void add_antialiasing(const FrameContext& frame, FrameResources& resources) { if (frame.settings.taa) resources.radiance = add_taa(frame, resources.surfaces.gbuffer, resources.radiance); }

void add_depth_of_field(const FrameContext&, FrameResources&) {}

void add_tone_mapping(const FrameContext& frame, FrameResources& resources) { resources.picture = add_picture(frame, resources.radiance); }

}  // namespace sprawl::render
