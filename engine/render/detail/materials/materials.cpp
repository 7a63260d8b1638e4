#include <sprawl/render/detail/common/is_replaced.h>
#include <sprawl/render/detail/materials/materials.h>
#include <sprawl/render/detail/materials/paint_shader.h>
#include <sprawl/render/detail/materials/resolve_shader.h>

namespace sprawl::render {

Adverts AdvertImages::read(graph::Pass& pass) const {
    return {pass.read(near), pass.read(far), near.size.x, of_the_game};
}

GBufferImages add_materials(const FrameContext& frame, const Visibility& visibility, const ShadowMaps& shadows,
                            const AdvertImages& adverts) {
    graph::Graph& graph = frame.graph;
    const GBufferImages images{graph.image<float>("depth", VK_FORMAT_R32_SFLOAT, frame.size()),
                               graph.image<float4>("albedo", VK_FORMAT_R8G8B8A8_UNORM, frame.size()),
                               graph.image<float2>("normal", VK_FORMAT_R16G16_SNORM, frame.size()),
                               graph.image<float4>("finish", VK_FORMAT_R8G8B8A8_UNORM, frame.size()),
                               graph.image<float3>("emission", kCoarseLightFormat, frame.size()),
                               graph.image<float2>("motion", VK_FORMAT_R16G16_SFLOAT, frame.size())};
    graph::Pass pass = graph.pass("materials");
    pass.dispatch_over<resolve_materials>(
        frame.size(), {.frame = pass.read(frame.constants),
                       .visibility = visibility.read(pass),
                       .gbuffer = {pass.write(images.depth), pass.write(images.albedo), pass.write(images.normal),
                                   pass.write(images.finish), pass.write(images.emission), pass.write(images.motion)},
                       .adverts = adverts.read(pass),
                       .cover = shadows.read_cover(pass),
                       .is_anisotropic = frame.settings.quality != Quality::low});
    if (is_replaced<paint_surfaces>(frame.settings)) {
        graph::Pass paint = graph.pass("game_surfaces");
        paint.dispatch_over<paint_surfaces>(frame.size(), {paint.read(frame.constants), visibility.read(paint),
                                                           modify_gbuffer(paint, images), shadows.read_cover(paint)});
    }
    return images;
}

GBuffer<Texture2D> read_gbuffer(graph::Pass& pass, const GBufferImages& images) {
    return {pass.read(images.depth),  pass.read(images.albedo),   pass.read(images.normal),
            pass.read(images.finish), pass.read(images.emission), pass.read(images.motion)};
}

GBuffer<RWTexture2D> modify_gbuffer(graph::Pass& pass, const GBufferImages& images) {
    return {pass.modify(images.depth),  pass.modify(images.albedo),   pass.modify(images.normal),
            pass.modify(images.finish), pass.modify(images.emission), pass.modify(images.motion)};
}

}  // namespace sprawl::render
