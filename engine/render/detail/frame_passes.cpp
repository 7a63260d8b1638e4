#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/lighting/lighting.h>
#include <sprawl/render/post/post.h>
#include <sprawl/render/reflections/reflections.h>
#include <sprawl/render/shadows/shadows.h>
#include <sprawl/render/sky/daylight.h>

namespace sprawl::render {

graph::Image<float3> add_frame(graph::Graph& graph, const Settings& settings, const FrameData& data,
                               const LayerCapture& capture) {
    const FrameContext frame{graph, settings, data, graph.buffer<FrameData>("constants")};
    graph.pass("clear").set(frame.constants, std::span{&data, 1});

    FrameImages images;
    images.visibility = add_visibility(frame);
    const graph::Buffer<uint> shadow_depths = add_shadows(frame);
    images.gbuffer = add_materials(frame, images.visibility);
    const graph::Image<float3> sky = add_sky_table(frame);
    images.radiance = add_lighting(frame, images.gbuffer, images.visibility.pyramid, shadow_depths, sky);
    if (settings.reflections == Reflections::screen)
        add_reflections(frame, images.gbuffer, images.visibility.pyramid, sky, images.radiance);
    if (settings.taa) images.radiance = add_taa(frame, images.gbuffer, images.radiance);
    images.picture = add_picture(frame, images.radiance);
    capture.add_passes(frame, images);
    return images.picture;
}

}  // namespace sprawl::render
