#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/gi/probes_shader.h>

#include <array>
#include <cmath>
#include <utility>

namespace sprawl::render {
namespace {

constexpr std::array<float, kProbeGrids> kSpacings{2.0f, 5.5f, 15.0f};
/// By Quality.
constexpr std::array kGridSizes{uint3(12u, 8u, 12u), uint3(16u, 12u, 16u), uint3(24u, 16u, 24u)};

/// Probes stand in the middles of cells, so that none lies in the ground at a height of 0.
ProbeGrid grid_round(Metres3 eye, uint3 size, float spacing) {
    constexpr int kCellsToTheCorner = 1 << 14;
    const auto first_of = [&](double metres, uint cells) { return std::round(metres / spacing) - cells / 2.0; };
    // No probes are spent deep under the streets, unless the eye is there.
    const double lowest = std::floor(std::min(eye.y - 2, 0.0) / spacing) - 1;
    const Metres3 first{first_of(eye.x, size.x), std::max(first_of(eye.y, size.y), lowest), first_of(eye.z, size.z)};
    const auto from_eye = [&](double cell, double metres) { return float((cell + 0.5) * spacing - metres); };
    return {int3(int(first.x), int(first.y), int(first.z)) + kCellsToTheCorner,
            {from_eye(first.x, eye.x), from_eye(first.y, eye.y), from_eye(first.z, eye.z)},
            spacing};
}

}  // namespace

Probes ProbeResources::read(graph::Pass& pass) const {
    if (layout.count == 0) return {};
    return {pass.read(layout), pass.read(trusts), pass.read(light), pass.read(reach)};
}

void add_global_illumination(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.ray_tracing || !frame.settings.global_illumination) return;
    graph::Graph& graph = frame.graph;
    ProbeLayout layout{.size = kGridSizes[std::to_underlying(frame.settings.quality)]};
    const uint count = kProbeGrids * layout.size.x * layout.size.y * layout.size.z;
    const uint2 texels = uint2(kProbesARow, (count + kProbesARow - 1) / kProbesARow) * kProbeSide;
    layout.texel = 1.0f / float2(texels);
    for (uint grid = 0; grid < kProbeGrids; ++grid)
        layout.grids[grid] = grid_round(to_metres(frame.camera.eye), layout.size, kSpacings[grid]);

    const auto states = graph.kept_buffer<ProbeState>("probe states", count);
    const auto due = graph.buffer<DueProbe>("due probes", count);
    const ProbeResources probes = resources.probes = {
        graph.buffer<ProbeLayout>("probe layout"), graph.kept_buffer<float>("probe trusts", count).resource,
        graph.kept_image<float3>("probe light", kLightFormat, texels).resource,
        graph.kept_image<float2>("probe reach", VK_FORMAT_R16G16_SFLOAT, texels).resource};
    graph::Pass start = graph.pass("gi_trace");
    start.set(probes.layout, std::span{&layout, 1});
    const RayBatch rays = RayBatch::make(graph, start, count * kProbeRays);

    graph::Pass choose = graph.pass("gi_trace");
    choose.dispatch_over<choose_probes>(
        count, {choose.read(frame.constants), choose.read(probes.layout), choose.modify(states.resource),
                choose.modify(probes.trusts), choose.modify(rays.count), choose.write(due), states.is_valid});
    graph::Pass trace = graph.pass("gi_trace");
    trace.dispatch_indirect<trace_probe_rays>(
        rays.count, 0, {resources.tracing.scene.read(trace, frame), trace.read(due), trace.write(rays.hits)});
    add_hit_lighting(frame, resources, rays, "gi_hits");
    graph::Pass blend = graph.pass("gi_blend");
    blend.dispatch_indirect<blend_probes>(
        rays.groups(), 1,
        {blend.read(frame.constants), blend.read(rays.count), blend.read(due), blend.read(rays.hits),
         blend.modify(states.resource), blend.modify(probes.trusts), blend.modify(probes.light),
         blend.modify(probes.reach)});

    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    resources.light.ambient = graph.image<float3>("ambient light", kCoarseLightFormat, frame.size());
    graph::Pass gather = graph.pass("gi_gather");
    gather.dispatch_over<gather_probes>(frame.size(),
                                        {gather.read(frame.constants), probes.read(gather), gather.read(gbuffer.depth),
                                         gather.read(gbuffer.normal), gather.write(resources.light.ambient)});
}

}  // namespace sprawl::render
