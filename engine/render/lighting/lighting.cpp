#include <sprawl/render/lighting/lighting.h>
#include <sprawl/render/lighting/shade_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {
namespace {

struct LightLists {
    graph::Buffer<VisibleLight> lights;
    graph::Buffer<uint> tiles;
};

LightLists add_light_lists(const FrameContext& frame, graph::Buffer<DepthRange> pyramid) {
    graph::Graph& graph = frame.graph;
    const uint2 bins = cells_over(frame.size(), kLightBinShift);
    const uint2 tiles = cells_over(frame.size(), kLightTileShift);
    const uint summary_words = (frame.settings.limits.lights + 1023) / 1024;
    const auto bin_words = graph.buffer<uint>("light bins", bins.x * bins.y * summary_words * 33);
    const LightLists lists{graph.buffer<VisibleLight>("visible lights", frame.settings.limits.lights),
                           graph.buffer<uint>("light lists", tiles.x * tiles.y * kLightTileWords)};

    graph.pass("light_lists").fill(bin_words, 0);
    graph::Pass bin = graph.pass("light_lists");
    bin.dispatch_over<bin_lights>(frame.data.scene.light_slots, {bin.read(frame.constants),
                                                                 bin.read(pyramid),
                                                                 bin.write(lists.lights),
                                                                 {bin.modify(bin_words), summary_words}});
    graph::Pass list = graph.pass("light_lists");
    list.dispatch_over<list_tile_lights>(tiles, {list.read(frame.constants),
                                                 list.read(pyramid),
                                                 list.read(lists.lights),
                                                 {list.modify(bin_words), summary_words},
                                                 list.write(lists.tiles)});
    return lists;
}

graph::Image<float> add_openness(const FrameContext& frame, const GBufferImages& gbuffer) {
    constexpr std::array<uint, 3> kStepsByQuality{2, 3, 4};
    const auto openness = frame.graph.image<float>("openness", VK_FORMAT_R8_UNORM, frame.size());
    graph::Pass pass = frame.graph.pass("ambient_occlusion");
    pass.dispatch_over<find_openness>(
        frame.size(), {pass.read(frame.constants), pass.read(gbuffer.depth), pass.read(gbuffer.normal),
                       pass.write(openness), kStepsByQuality[std::to_underlying(frame.settings.quality)]});
    return openness;
}

}  // namespace

graph::Image<float3> add_lighting(const FrameContext& frame, const GBufferImages& gbuffer,
                                  graph::Buffer<DepthRange> pyramid, graph::Buffer<uint> shadow_depths,
                                  graph::Image<float3> sky) {
    const LightLists lists = add_light_lists(frame, pyramid);
    const auto openness = add_openness(frame, gbuffer);
    const bool has_openness = frame.settings.ambient_occlusion;

    const auto radiance = frame.graph.image<float3>("radiance", kLightFormat, frame.size());
    graph::Pass pass = frame.graph.pass("lighting");
    pass.dispatch_over<shade>(frame.size(), {.frame = pass.read(frame.constants),
                                             .shadow_depths = pass.read(shadow_depths),
                                             .lights = pass.read(lists.lights),
                                             .light_lists = pass.read(lists.tiles),
                                             .gbuffer = read_gbuffer(pass, gbuffer),
                                             .sky = pass.read(sky),
                                             .openness = has_openness ? pass.read(openness) : Texture2D<float>{},
                                             .has_openness = has_openness,
                                             .radiance = pass.write(radiance)});
    return radiance;
}

}  // namespace sprawl::render
