// Keeps the probes up to date, and reads them for each pixel.
#pragma once

#include <sprawl/render/detail/lighting/probes.h>
#include <sprawl/render/detail/lighting/surroundings.h>
#include <sprawl/render/detail/tracing/ray_count.h>
#include <sprawl/render/detail/tracing/rays.h>

namespace sprawl::render {

constexpr uint kProbeRays = kProbeSide * kProbeSide;
static_assert(kProbeRays == kRaysAGroup);
/// A probe's turn comes once in this many frames, and in every one of the first few after a cut.
constexpr uint kProbePeriod = 8;
constexpr uint kFramesToSettle = 4;

struct ProbeState {
    int3 cell;
    uint updates;
};

/// One that is traced in this frame.
struct DueProbe {
    float3 position;
    uint index;
    float spacing;
    uint seed;
};

struct ChooseProbesArgs {
    FramePtr frame;
    Ptr<const ProbeLayout> layout;
    Ptr<ProbeState> states;
    Ptr<float> trusts;
    Ptr<RayCount> count;
    Ptr<DueProbe> due;
    uint is_valid;
};

SL_COMPUTE(64, 1, 1) inline void choose_probes(const ChooseProbesArgs& args) {
    const uint3 size = args.layout->size;
    const uint index = thread_id().x;
    const uint grid_index = index / (size.x * size.y * size.z);
    if (grid_index >= kProbeGrids) return;
    const ProbeGrid grid = args.layout->grids[grid_index];
    const uint3 wrapped = uint3(index, index / (size.x * size.z), index / size.x) % size;
    const uint3 place = (wrapped + size - uint3(grid.first_cell) % size) % size;
    const int3 cell = grid.first_cell + int3(place);
    const uint number = args.frame->number;
    if (args.is_valid == 0u || !(args.states[index].cell == cell)) {
        args.states[index] = {cell, 0u};
        args.trusts[index] = 0.0f;
    } else if (number >= kFramesToSettle && args.states[index].updates >= 2u) {
        // One that is inside something seldom comes out.
        const uint period = args.trusts[index] == 0.0f ? 4u * kProbePeriod : kProbePeriod;
        if ((scramble(index) + number) % period != 0u) return;
    }
    args.due[add_rays(args.count, kProbeRays) / kProbeRays] = {grid.first_position + float3(place) * grid.spacing,
                                                               index, grid.spacing, scramble(index, number)};
}

/// An even set, turned at random for each update.
inline float3 probe_ray(uint seed, uint ray) {
    const float4 random = four_units(seed);
    const float2 point = even_point(ray, kProbeRays);
    const float3 pole = direction_at(2.0f * random.x - 1.0f, 2.0f * kPi * random.y);
    const float3 direction = direction_at(2.0f * point.y - 1.0f, 2.0f * kPi * (point.x + random.z));
    const float3 tangent = any_tangent(pole);
    return tangent * direction.x + pole * direction.y + cross(pole, tangent) * direction.z;
}

struct ProbeRayArgs {
    TracedWorld world;
    Ptr<const DueProbe> due;
    Ptr<TracedHit> hits;
};

inline bool stops_probe_ray(const ProbeRayArgs& args) { return args.world.is_solid_at(proposed_hit()); }

SL_RAY_GENERATION(stops_probe_ray) inline void trace_probe_rays(const ProbeRayArgs& args) {
    constexpr float kSpread = 0.4f;
    const uint ray = launch_id().x;
    const DueProbe probe = args.due[ray / kProbeRays];
    args.hits[ray] = args.world.follow(probe.position, probe_ray(probe.seed, ray % kProbeRays), kSpread);
}

struct BlendProbesArgs {
    FramePtr frame;
    Ptr<const RayCount> count;
    Ptr<const DueProbe> due;
    Ptr<const TracedHit> hits;
    Ptr<ProbeState> states;
    Ptr<float> trusts;
    RWTexture2D<float3> light;
    RWTexture2D<float2> reach;
};

SL_SHARED float4 probe_ways[kProbeRays];  ///< And the distance, in spacings.
SL_SHARED float3 probe_radiances[kProbeRays];

/// A group for each probe. Each lane brings one ray, and then sums them all for one texel.
SL_COMPUTE(kProbeRays, 1, 1) inline void blend_probes(const BlendProbesArgs& args) {
    constexpr float kBrightest = 6.0f;
    constexpr float kFarthest = 2.0f;
    constexpr float kLeastBlend = 0.2f;
    if (this_ray() >= args.count->launch.x) return;
    const DueProbe probe = args.due[this_ray() / kProbeRays];
    LitHit hit = args.hits.at_byte<const LitHit>(0)[this_ray()];
    // The air over a city glows with lamps that no ray finds.
    if (hit.metres == kTracedRange) hit.radiance += 2.0f * street_glow(args.frame, float3(0.0f), probe.position);
    // The first frames after a cut lack the light that has bounced twice, so they are not kept.
    const uint updates = args.frame->number < 2u ? 0u : args.states[probe.index].updates;
    probe_ways[local_index()] =
        float4(probe_ray(probe.seed, local_index()), min(hit.metres / probe.spacing, kFarthest));
    probe_radiances[local_index()] = hit.radiance * min(1.0f, kBrightest / max(max_lane(hit.radiance), 1e-9f));
    group_barrier();

    const uint2 within = uint2(local_index() % kProbeSide, local_index() / kProbeSide);
    const float3 direction = direction_of_texel(within);
    float4 light = float4(0.0f);
    float3 reach = float3(0.0f);
    uint backs = 0;
    for (uint ray = 0; ray < kProbeRays; ++ray) {
        const float4 way = probe_ways[ray];
        const float cosine = max(dot(float3(way.xyz), direction), 0.0f);
        const float seen = sqrt(max(way.w, 0.0f));
        light += float4(float3(probe_radiances[ray]), 1.0f) * cosine;
        reach += float3(seen, seen * seen, 1.0f) * pow(cosine + 1e-6f, 40.0f);
        backs += way.w < 0.0f ? 1u : 0u;
    }
    const int2 texel = int2(probe_corner(probe.index) + within);
    const float blend = max(1.0f / float(updates + 1u), kLeastBlend);
    float3 new_light = float3(light.xyz) / light.w;
    float2 new_reach = float2(reach.xy) / reach.z;
    if (updates > 0u) {
        new_light = lerp(args.light.load(texel), new_light, blend);
        new_reach = lerp(args.reach.load(texel), new_reach, blend);
    }
    args.light.store(texel, new_light);
    args.reach.store(texel, new_reach);
    if (local_index() == 0u) {
        args.states[probe.index].updates = min(updates + 1u, 255u);
        const float trust = smoothstep(0.3f, 0.15f, float(backs) / float(kProbeRays));
        args.trusts[probe.index] = lerp(args.trusts[probe.index], trust, updates > 0u ? 0.5f : 1.0f);
    }
}

struct GatherProbesArgs {
    FramePtr frame;
    Probes probes;
    Texture2D<float> depth;
    Texture2D<float2> normal;
    RWTexture2D<float3> ambient;
};

SL_COMPUTE(8, 8, 1) inline void gather_probes(const GatherProbesArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const float depth = args.depth.load(pixel);
    if (depth == 0.0f) return;
    const float3 position = position_at(args.frame, pixel, depth);
    const float3 normal = format::from_octahedron(args.normal.load(pixel));
    const ProbeLight probed = args.probes.light_at(position, normal, normal, -position);
    args.ambient.store(pixel, probed.radiance + estimated_ambient(args.frame, normal, position) * probed.unknown);
}

}  // namespace sprawl::render
