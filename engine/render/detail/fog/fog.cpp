#include <sprawl/render/detail/fog/fog_shader.h>
#include <sprawl/render/detail/fog/halo_shader.h>
#include <sprawl/render/detail/frame_resources.h>

namespace sprawl::render {

void add_fog_volume(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.fog) return;
    // Froxels are 8 pixels wide, or 16 where that would make too many for the quality.
    constexpr uint kMostPixels[] = {320 * 240, 1280 * 720, 2048 * 1200};
    const bool is_fine = frame.size().x * frame.size().y <= kMostPixels[uint(frame.settings.quality)];
    const FroxelGrid grid = froxel_grid(frame.size(), is_fine ? 3 : 4);
    const auto scattered = frame.graph.history<float4>("scattered light", kLightFormat, grid.atlas_size());
    LightResources& light = resources.light;
    light.fog = frame.graph.image<float3>("fog", kCoarseLightFormat, grid.atlas_size());
    light.froxel_shift = grid.shift;

    graph::Pass scatter = frame.graph.pass("fog");
    scatter.dispatch_over<scatter_light>(uint2(grid.cells.x, (grid.cells.y + 7) / 8 * 8 * kFogSlices),
                                         {.frame = scatter.read(frame.constants),
                                          .lights = scatter.read(light.lights),
                                          .clusters = scatter.read(light.clusters),
                                          .pyramid = scatter.read(resources.geometry.visibility.pyramid),
                                          .shadows = resources.shadows.read(scatter),
                                          .grid = grid,
                                          .history = scatter.read(scattered.previous.resource),
                                          .has_history = scattered.previous.is_valid,
                                          .scattered = scatter.write(scattered.current)});
    graph::Pass sum = frame.graph.pass("fog");
    sum.dispatch_over<sum_fog>(grid.cells,
                               {sum.read(frame.constants), grid, sum.read(scattered.current), sum.write(light.fog)});
}

void add_halos(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.fog || !frame.settings.bloom || frame.data.daylight.night == 0) return;
    const auto image = [&](uint2 size) { return frame.graph.image<float4>("halo", kLightFormat, size); };
    const auto fine = image((frame.size() + (kHaloShrink - 1)) / kHaloShrink);
    const auto coarse = image((fine.size + 2u) / 3u), halo = image(fine.size);
    const auto depth = resources.surfaces.gbuffer.depth;

    graph::Pass find = frame.graph.pass("halos");
    find.dispatch_over<find_halo_sources>(fine.size, {find.read(frame.constants), find.read(resources.radiance),
                                                      find.read(depth), find.write(fine), fine.size});
    graph::Pass shrink = frame.graph.pass("halos");
    shrink.dispatch_over<shrink_halo>(coarse.size, {shrink.read(fine), {}, shrink.write(coarse), coarse.size});
    graph::Pass spread = frame.graph.pass("halos");
    spread.dispatch_over<spread_halo>(halo.size,
                                      {spread.read(fine), spread.read(coarse), spread.write(halo), halo.size});
    graph::Pass add = frame.graph.pass("halos");
    add.dispatch_over<add_halo>(
        frame.size(), {add.read(frame.constants), add.read(halo), add.read(depth), add.modify(resources.radiance)});
}

}  // namespace sprawl::render
