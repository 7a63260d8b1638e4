// Screen-space reflections for a G-buffer that Sprawl's renderer did not draw. '#' is the arch, and '+' its reflection.
#include "room_shader.h"

#include <sprawl/graph/frame_graph.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/screen_reflections.h>

#include <cstdio>

using namespace room;

void describe_frame(graph::Graph& graph, const gpu::BufferRange& output) {
    const float4x4 to_clip{{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0, -1}, {0, 0, kNearPlane, 0}}};
    const render::ReflectionInputs inputs{
        .depth = graph.image<float>("depth", VK_FORMAT_R32_SFLOAT, kSize),
        .normal = graph.image<float2>("normal", VK_FORMAT_R16G16_SNORM, kSize),
        .roughness = graph.image<float4>("roughness", VK_FORMAT_R8_UNORM, kSize),
        .motion = graph.image<float2>("motion", VK_FORMAT_R16G16_SFLOAT, kSize),
        .radiance = graph.image<float3>("light", VK_FORMAT_R16G16B16A16_SFLOAT, kSize),
        .to_clip = to_clip,
        .to_steady_clip = to_clip,
        .to_previous_clip = to_clip};
    graph::Pass draw = graph.pass("room");
    draw.dispatch_over<draw_room>(kSize,
                                  {draw.write(inputs.depth), draw.write(inputs.normal), draw.write(inputs.roughness),
                                   draw.write(inputs.motion), draw.write(inputs.radiance)});

    const render::ScreenReflections reflections = render::add_screen_reflections(graph, inputs);

    const auto letters = graph.import <uint>("letters", output);
    graph::Pass show = graph.pass("letters");
    show.dispatch_over<choose_letters>(kSize,
                                       {reflections.read(show), show.write(letters), show.read(inputs.radiance)});
}

Result<> run() {
    jobs::Scheduler scheduler{2};
    const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
    const gpu::Buffer output = SPRAWL_TRY(
        gpu::Buffer::create(*device, memory::pools::gpu, kSize.x * kSize.y * sizeof(uint), gpu::Placement::readback));
    gpu::Pipelines pipelines{*device};
    graph::FrameGraph frames{*device, pipelines};
    graph::Blackboard<int> unused;
    const Unique<gpu::Frame> frame = SPRAWL_TRY(gpu::Frame::create(*device));

    graph::Nodes nodes;
    nodes.chain({nodes.list("room", {{"room", [&](graph::Graph& graph) { describe_frame(graph, output.range()); }}}),
                 nodes.submit("flush")});
    SPRAWL_TRY(frame->begin());
    scheduler.run_until(SPRAWL_TRY(frames.run(*frame, nodes, unused)));
    SPRAWL_TRY(frame->submit());
    scheduler.run_until(frame->finished());

    const auto* letters = reinterpret_cast<const uint*>(output.range().host);
    for (uint pixel = 0; pixel < kSize.x * kSize.y; ++pixel)
        std::printf("%c%s", ".+#"[letters[pixel]], (pixel + 1) % kSize.x == 0 ? "\n" : "");
    return frames.status();
}

int main() {
    const Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
