#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/reflections/apply_shader.h>
#include <sprawl/render/detail/reflections/passes.h>
#include <sprawl/render/detail/reflections/traced_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {

namespace {

/// A lamp's bulb is brighter, but lighting has already drawn its highlight.
constexpr float kBrightestHit = 16;

/// By Quality.
constexpr std::array<ReflectionOptions, 3> kOptions{{{1, 48, kRoughestTraced, kBrightestHit, 16},
                                                     {1, 64, kRoughestTraced, kBrightestHit, 8},
                                                     {1, 96, kRoughestTraced, kBrightestHit, 6}}};

void add_tracing_in_the_scene(const FrameContext& frame, const FrameResources& resources, const ssr::Passes& passes) {
    graph::Graph& graph = frame.graph;
    const auto unanswered = graph.buffer<uint>("unanswered rays", frame.size().x * frame.size().y);
    graph::Pass start = graph.pass("reflection_pyramid");
    const RayBatch rays = RayBatch::make(graph, start, unanswered.count);
    passes.add_tracing(rays.count, unanswered);

    graph::Pass trace = graph.pass("traced_reflections");
    trace.dispatch_indirect<ssr::continue_rays>(rays.count, 0,
                                                {resources.tracing.scene.read(trace, frame), passes.use_mirrors(trace),
                                                 trace.read(unanswered), trace.write(rays.hits)});
    add_hit_lighting(frame, resources, rays, "reflection_hits");
    graph::Pass answer = graph.pass("reflection_hits");
    answer.dispatch_indirect<ssr::answer_rays>(
        rays.groups(), 1,
        {passes.use_mirrors(answer), answer.read(rays.count), answer.read(unanswered), answer.read(rays.hits)});
}

}  // namespace

void add_reflected_light(const FrameContext& frame, FrameResources& resources) {
    if (frame.settings.reflections == Reflections::off) return;
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    const CameraData& camera = frame.data.camera;
    const ReflectionInputs inputs{.depth = gbuffer.depth,
                                  .normal = gbuffer.normal,
                                  .roughness = gbuffer.finish,
                                  .motion = gbuffer.motion,
                                  .radiance = resources.radiance,
                                  .to_clip = camera.view.to_clip,
                                  .to_steady_clip = camera.to_steady_clip,
                                  .to_previous_clip = camera.to_previous_clip,
                                  .frame_number = frame.data.number};
    const ssr::Passes passes{frame.graph, inputs, kOptions[std::to_underlying(frame.settings.quality)]};
    if (frame.settings.reflections == Reflections::traced) {
        add_tracing_in_the_scene(frame, resources, passes);
    } else {
        passes.add_tracing();
    }
    resources.reflections = passes.add_denoising();

    graph::Pass pass = frame.graph.pass("reflection_apply");
    pass.dispatch_over<apply_reflections>(
        frame.size(), {pass.read(frame.constants), resources.reflections.read(pass), read_gbuffer(pass, gbuffer),
                       read_sky(pass, resources.light.sky), read_traced_light(pass, resources.light),
                       pass.modify(resources.radiance)});
}

}  // namespace sprawl::render
