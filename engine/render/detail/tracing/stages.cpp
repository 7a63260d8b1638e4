#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/tracing/hits_shader.h>
#include <sprawl/render/detail/tracing/light_grid_shader.h>
#include <sprawl/render/detail/tracing/occlusion_shader.h>
#include <sprawl/render/detail/tracing/sun_shader.h>

#include <array>

namespace sprawl::render {

TracedSet TracedBuffers::read_set(graph::Pass& pass) const {
    return items.count == 0 ? TracedSet{} : TracedSet{pass.read(count), pass.read(items)};
}

TracedWorld TracedBuffers::read(graph::Pass& pass, const FrameContext& frame) const {
    pass.read(structures);
    return {pass.read(frame.constants), top, pass.read(items)};
}

RayBatch RayBatch::make(graph::Graph& graph, graph::Pass& pass, uint capacity) {
    const RayBatch batch{graph.buffer<RayCount>("ray count"), graph.buffer<TracedHit>("ray hits", capacity)};
    pass.set(batch.count, std::array{RayCount{}});
    return batch;
}

bool is_for_tracing(const shader::Program& program) {
    return program.traces_rays() || &program == &shader::program_of<light_hits>();
}

void add_light_grid(const FrameContext& frame, FrameResources& resources) {
    const uint slots = frame.settings.limits.lights;
    const auto masks = frame.graph.buffer<uint>("grid masks", (slots / 32 + 1) * 2 * kGridSide);
    TracingResources& tracing = resources.tracing;
    tracing.grid_lights = frame.graph.buffer<VisibleLight>("grid lights", slots);
    tracing.grid_cells = frame.graph.buffer<uint>("grid cells", kGridSide * kGridSide * kGridCellWords);
    frame.graph.pass("light_grid").fill(masks, 0);
    graph::Pass mark = frame.graph.pass("light_grid");
    mark.dispatch_over<mark_grid_lights>(
        frame.data.scene.light_slots,
        {mark.read(frame.constants), mark.write(tracing.grid_lights), mark.modify(masks), {}});
    graph::Pass list = frame.graph.pass("light_grid");
    list.dispatch_over<list_grid_lights>(
        uint2(kGridSide), {list.read(frame.constants), list.modify(tracing.grid_lights), list.modify(masks),
                           list.write(tracing.grid_cells)});
}

void add_traced_occlusion(const FrameContext& frame, FrameResources& resources) {
    const auto history = frame.graph.history<float3>("traced openness", kLightFormat, cells_over(frame.size(), 1));
    resources.light.openness = {history.current.id, history.current.size};
    graph::Pass pass = frame.graph.pass("traced_occlusion");
    pass.dispatch_over<trace_openness>(
        history.current.size, {resources.tracing.scene.read(pass, frame), occlusion_args(pass, frame, resources),
                               pass.read(resources.surfaces.gbuffer.motion), pass.read(history.previous.resource),
                               history.previous.is_valid});
}

void add_traced_sunlight(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.ray_tracing || frame.data.shadows.cascade_count == 0) return;
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    const auto blockers = frame.graph.image<float>("sun blockers", VK_FORMAT_R16_SFLOAT, frame.size());
    resources.light.sunlit = frame.graph.image<float>("sunlit", VK_FORMAT_R8_SNORM, frame.size());
    graph::Pass trace = frame.graph.pass("traced_shadows");
    trace.dispatch_over<trace_sunlight>(frame.size(), {resources.tracing.scene.read(trace, frame),
                                                       read_gbuffer(trace, gbuffer), trace.write(blockers)});
    graph::Pass filter = frame.graph.pass("shadow_filter");
    filter.dispatch_over<filter_sunlight>(frame.size(), {filter.read(frame.constants), filter.read(gbuffer.depth),
                                                         filter.read(blockers), filter.write(resources.light.sunlit)});
}

void add_hit_lighting(const FrameContext& frame, const FrameResources& resources, const RayBatch& rays,
                      const char* name) {
    const TracingResources& tracing = resources.tracing;
    const AdvertImages& adverts = resources.surfaces.adverts;
    graph::Pass pass = frame.graph.pass(name);
    pass.dispatch_indirect<light_hits>(rays.groups(), 1,
                                       {.frame = pass.read(frame.constants),
                                        .items = pass.read(tracing.scene.items),
                                        .count = pass.read(rays.count),
                                        .hits = pass.modify(rays.hits),
                                        .grid = {pass.read(tracing.grid_lights), pass.read(tracing.grid_cells)},
                                        .shadows = resources.shadows.read(pass),
                                        .probes = resources.probes.read(pass),
                                        .sky = read_sky(pass, resources.light.sky),
                                        .adverts = adverts.read(pass)});
}

}  // namespace sprawl::render
