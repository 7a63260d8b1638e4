#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/reflections/reflections_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {
namespace {

struct Effort {
    uint most_steps;
    uint taps;
};

/// By Quality.
constexpr std::array<Effort, 3> kEfforts{{{48, 6}, {64, 8}, {80, 12}}};

}  // namespace

void add_reflected_light(const FrameContext& frame, FrameResources& resources) {
    if (frame.settings.reflections == Reflections::off) return;
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    const auto pyramid = resources.geometry.visibility.pyramid;
    const auto radiance = resources.radiance;
    const Effort effort = kEfforts[std::to_underlying(frame.settings.quality)];
    const auto hits = frame.graph.image<float4>("reflection hits", kLightFormat, frame.size());
    graph::Pass trace = frame.graph.pass("reflection_trace");
    trace.dispatch_over<trace_reflections>(
        frame.size(), {trace.read(frame.constants), trace.read(pyramid), read_gbuffer(trace, gbuffer),
                       trace.read(radiance), trace.write(hits), effort.most_steps});
    graph::Pass apply = frame.graph.pass("reflection_filter");
    apply.dispatch_over<apply_reflections>(frame.size(),
                                           {apply.read(frame.constants), read_gbuffer(apply, gbuffer), apply.read(hits),
                                            read_sky(apply, resources.light.sky), apply.modify(radiance), effort.taps});
}

}  // namespace sprawl::render
