#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/fog/fog_shader.h>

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
                                          .shadows = resources.geometry.shadows.read(scatter),
                                          .grid = grid,
                                          .history = scatter.read(scattered.previous.resource),
                                          .has_history = scattered.previous.is_valid,
                                          .scattered = scatter.write(scattered.current)});
    graph::Pass sum = frame.graph.pass("fog");
    sum.dispatch_over<sum_fog>(grid.cells,
                               {sum.read(frame.constants), grid, sum.read(scattered.current), sum.write(light.fog)});
}

}  // namespace sprawl::render
