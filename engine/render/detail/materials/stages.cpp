#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/materials/advert_shader.h>
#include <sprawl/render/detail/materials/glass_shader.h>
#include <sprawl/render/extension.h>

#include <bit>

namespace sprawl::render {

void add_adverts(const FrameContext& frame, FrameResources& resources) {
    const uint side = frame.settings.advert_length();
    const uint2 size{side, side / 2 * kAdvertCount};
    AdvertImages images{frame.graph.image<float3>("adverts", kCoarseLightFormat, size),
                        frame.graph.image<float3>("far adverts", kCoarseLightFormat, {size.x, size.y / 2})};
    const uint is_shown = frame.data.scene.has_billboards;
    graph::Pass draw = frame.graph.pass("adverts");
    draw.dispatch_over<draw_adverts>(size * is_shown, {draw.read(frame.constants), draw.write(images.near), side});
    for (const Extension* extension : frame.settings.extensions)
        images.of_the_game |= extension->add_adverts(frame, images.near);
    graph::Pass shrink = frame.graph.pass("adverts");
    shrink.dispatch_over<shrink_adverts>(images.far.size * is_shown,
                                         {shrink.read(images.near), shrink.write(images.far), side});
    resources.surfaces.adverts = images;
}

void add_gbuffer(const FrameContext& frame, FrameResources& resources) {
    resources.surfaces.gbuffer =
        add_materials(frame, resources.geometry.visibility, resources.shadows, resources.surfaces.adverts);
}

void add_glass(const FrameContext& frame, FrameResources& resources) {
    if (frame.data.scene.has_blended == 0) return;
    graph::Pass pass = frame.graph.pass("glass");
    pass.dispatch_over<blend_glass>(frame.size(),
                                    {read_lighting(pass, frame, resources), resources.geometry.blended.read(pass),
                                     pass.modify(resources.radiance)});
}

}  // namespace sprawl::render
