#include <sprawl/render/common/frame_resources.h>
#include <sprawl/render/reflections/apply_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {

namespace {

/// A lamp's bulb is brighter, but lighting has already drawn its highlight.
constexpr float kBrightestHit = 16;

/// By Quality.
constexpr std::array<ReflectionOptions, 3> kOptions{{{1, 48, kRoughestTraced, kBrightestHit, 16},
                                                     {1, 64, kRoughestTraced, kBrightestHit, 6},
                                                     {1, 96, kRoughestTraced, kBrightestHit, 3}}};

}  // namespace

void add_reflected_light(const FrameContext& frame, FrameResources& resources) {
    if (frame.settings.reflections == Reflections::off) return;
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    const CameraData& camera = frame.data.camera;
    resources.reflections = add_screen_reflections(frame.graph,
                                                   {.depth = gbuffer.depth,
                                                    .normal = gbuffer.normal,
                                                    .roughness = gbuffer.finish,
                                                    .motion = gbuffer.motion,
                                                    .radiance = resources.radiance,
                                                    .to_clip = camera.view.to_clip,
                                                    .to_steady_clip = camera.to_steady_clip,
                                                    .to_previous_clip = camera.to_previous_clip,
                                                    .frame_number = frame.data.number},
                                                   kOptions[std::to_underlying(frame.settings.quality)]);

    graph::Pass pass = frame.graph.pass("reflection_apply");
    pass.dispatch_over<apply_reflections>(
        frame.size(), {pass.read(frame.constants), resources.reflections.read(pass), read_gbuffer(pass, gbuffer),
                       read_sky(pass, resources.light.sky), pass.modify(resources.radiance)});
}

}  // namespace sprawl::render
