#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/sky/sky_tables_shader.h>

namespace sprawl::render {

SkyTables<Texture2D> read_sky(graph::Pass& pass, const SkyTables<graph::Image>& sky) {
    return {pass.read(sky.sharp), pass.read(sky.blurred), pass.read(sky.lobes)};
}

void add_sky(const FrameContext& frame, FrameResources& resources) {
    graph::Graph& graph = frame.graph;
    const auto key = graph.history<float4>("sky key", VK_FORMAT_R32G32B32A32_SFLOAT, uint2(1u));
    const auto sharp = graph.kept_image<float3>("sharp sky", kLightFormat, kSharpSkySize);
    const auto blurred =
        graph.kept_image<float3>("blurred sky", kLightFormat, kBlurredSkySize * uint2(1u, kBlurLevels));
    const auto lobes = graph.kept_image<float2>("lobe albedos", VK_FORMAT_R16G16_SFLOAT, uint2(kLobeTableSide));
    const bool is_valid = key.previous.is_valid && sharp.is_valid && blurred.is_valid;
    resources.light.sky = {sharp.resource, blurred.resource, lobes.resource};

    graph::Pass draw = graph.pass("sky");
    draw.dispatch_over<draw_sharp_sky>(kSharpSkySize, {draw.read(frame.constants),
                                                       {draw.read(key.previous.resource), is_valid},
                                                       draw.write(key.current),
                                                       draw.modify(sharp.resource)});
    draw.dispatch_over<draw_lobe_table>(lobes.resource.size, {draw.modify(lobes.resource), lobes.is_valid});
    graph::Pass blur = graph.pass("sky");
    blur.dispatch_over<blur_sky>(blurred.resource.size, {blur.read(frame.constants),
                                                         {blur.read(key.previous.resource), is_valid},
                                                         blur.read(sharp.resource),
                                                         blur.modify(blurred.resource)});
}

}  // namespace sprawl::render
