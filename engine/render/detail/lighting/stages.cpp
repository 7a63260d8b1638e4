#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/lighting/clusters_shader.h>
#include <sprawl/render/detail/lighting/shade_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {

Lighting read_lighting(graph::Pass& pass, const FrameContext& frame, const FrameResources& resources) {
    const LightResources& light = resources.light;
    return {.frame = pass.read(frame.constants),
            .lights = pass.read(light.lights),
            .clusters = pass.read(light.clusters),
            .shadows = resources.shadows.read(pass),
            .sky = read_sky(pass, light.sky),
            .fog = light.froxel_shift != 0 ? pass.read(light.fog) : Texture2D<float3>{},
            .froxel_shift = light.froxel_shift};
}

void add_visible_lights(const FrameContext& frame, FrameResources& resources) {
    // Room for a mean of 170 lights in a tile, and for every light to be in several tiles.
    constexpr uint kListWordsATile = 512;
    constexpr uint kListWordsALight = 8;
    const uint slots = frame.settings.limits.lights;
    const ClusterLayout layout = cluster_layout(frame.size(), slots);
    const uint list_words = layout.tiles.x * layout.tiles.y * kListWordsATile + slots * kListWordsALight;
    LightResources& light = resources.light;
    light.importance = frame.graph.buffer<float>("light importance", slots);
    light.lights = frame.graph.buffer<VisibleLight>("visible lights", slots);
    light.clusters = frame.graph.buffer<uint>("light clusters", layout.lists() + list_words);

    graph::Pass cull = frame.graph.pass("light_lists");
    cull.dispatch_over<cull_lights>(
        frame.data.scene.light_slots + 1,
        {cull.read(frame.constants), cull.read(resources.geometry.visibility.pyramid), cull.write(light.lights),
         cull.write(light.importance), cull.write(light.clusters)});
    graph::Pass list = frame.graph.pass("light_lists");
    list.dispatch_over<list_lights>(
        layout.tiles * uint2(kDepthSlices, 1u),
        {list.read(frame.constants), list.read(light.lights), list.modify(light.clusters), light.clusters.count});
}

TracedLight read_traced_light(graph::Pass& pass, const LightResources& light) {
    return {light.ambient.size.x > 0 ? pass.read(light.ambient) : Texture2D<float3>{format::kNoTexture},
            light.sunlit.size.x > 0 ? pass.read(light.sunlit) : Texture2D<float>{format::kNoTexture}};
}

OcclusionArgs occlusion_args(graph::Pass& pass, const FrameContext& frame, const FrameResources& resources) {
    constexpr std::array<uint, 3> kStepsByQuality{2, 3, 4};
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    return {pass.read(frame.constants), pass.read(gbuffer.depth), pass.read(gbuffer.normal),
            pass.write(resources.light.openness), kStepsByQuality[std::to_underlying(frame.settings.quality)]};
}

void add_ambient_occlusion(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.ambient_occlusion) return;
    if (frame.settings.ray_tracing) return add_traced_occlusion(frame, resources);
    resources.light.openness =
        frame.graph.image<float2>("openness", VK_FORMAT_R16G16_SFLOAT, cells_over(frame.size(), 1));
    graph::Pass pass = frame.graph.pass("ambient_occlusion");
    pass.dispatch_over<find_openness>(resources.light.openness.size, occlusion_args(pass, frame, resources));
}

void add_opaque_lighting(const FrameContext& frame, FrameResources& resources) {
    const bool has_openness = frame.settings.ambient_occlusion;
    resources.radiance = frame.graph.image<float3>("radiance", kLightFormat, frame.size());
    graph::Pass pass = frame.graph.pass("lighting");
    pass.dispatch_over<shade>(frame.size(),
                              {.lighting = read_lighting(pass, frame, resources),
                               .gbuffer = read_gbuffer(pass, resources.surfaces.gbuffer),
                               .traced = read_traced_light(pass, resources.light),
                               .openness = has_openness ? pass.read(resources.light.openness) : Texture2D<float2>{},
                               .has_openness = has_openness,
                               .dither = frame.settings.taa ? 1.0f : 0.0f,
                               .radiance = pass.write(resources.radiance)});
}

}  // namespace sprawl::render
