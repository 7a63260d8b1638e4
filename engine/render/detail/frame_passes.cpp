#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/detail/frame_passes.h>

namespace sprawl::render {

graph::Image<float3> add_frame(graph::Graph& graph, const Settings& settings, const scene::Snapshot& snapshot, const FrameData& data, const LayerCapture& capture) {
    const FrameContext frame{graph, settings, snapshot, snapshot.camera, data, graph.buffer<FrameData>("constants")};
    graph.pass("clear").set(frame.constants, std::span{&data, 1});
    FrameResources resources;
    add_deformation(frame, resources);
    add_traced_set(frame, resources);
    add_surface_library(frame, resources);
    add_adverts(frame, resources);
    add_sky(frame, resources);
    add_tone_table(frame, resources);
    add_effect_uploads(frame, resources);
    add_opaque_geometry(frame, resources);
    add_gbuffer(frame, resources);
    add_decals(frame, resources);
    add_depth_pyramid(frame, resources);
    add_ambient_occlusion(frame, resources);
    add_cascades(frame, resources);
    add_visible_lights(frame, resources);
    add_local_shadows(frame, resources);
    add_fog_volume(frame, resources);
    add_opaque_lighting(frame, resources);
    add_reflected_light(frame, resources);
    add_blended_geometry(frame, resources);
    add_glass(frame, resources);
    add_antialiasing(frame, resources);
    add_particles(frame, resources);
    add_depth_of_field(frame, resources);
    add_tone_mapping(frame, resources);
    add_debug_drawing(frame, resources);
    capture.add_passes(frame, resources);
    return resources.picture;
}

}  // namespace sprawl::render
