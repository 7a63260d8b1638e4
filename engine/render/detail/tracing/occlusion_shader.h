// Ambient occlusion by one short ray from one pixel in four, averaged over frames. Lighting filters it across pixels.
#pragma once

#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/detail/lighting/occlusion_shader.h>
#include <sprawl/render/detail/tracing/rays.h>

namespace sprawl::render {

constexpr float kBlockersLight = 0.25f;

struct OcclusionRayArgs {
    TracedWorld world;
    OcclusionArgs screen;
    Texture2D<float2> motion;
    Texture2D<float3> before;  ///< The last frame's openness and depth, and the rays behind them.
    uint has_before;
};

inline bool stops_ambient_light(const OcclusionRayArgs& args) { return args.world.is_solid_at(proposed_hit()); }

inline float traced_openness(const OcclusionRayArgs& args, int2 cell, int2 pixel, float3 position) {
    const float3 normal = format::from_octahedron(args.screen.normal.load(pixel));
    const float2 noise = pixel_noise2(cell, args.world.frame->number);
    // About the spacing of the probes there, which know of all that is farther.
    const float reach = 1.0f + 0.1f * length(position);
    const float metres = trace_nearest(args.world.scene, {lifted(position, normal),
                                                          around(normal, sqrt(noise.x), noise.y), reach, kCasterMask})
                             .distance;
    // What blocks a ray is seldom black.
    return metres < 0.0f ? 1.0f : lerp(kBlockersLight, 1.0f, smoothstep(0.3f * reach, reach, metres));
}

/// The openness that a point had, and the rays behind it: none if it was hidden.
inline float2 earlier_openness(const OcclusionRayArgs& args, int2 pixel, float3 position) {
    if (args.has_before == 0u) return float2(0.0f);
    const FramePtr frame = args.world.frame;
    const float metres = (frame->camera.to_previous_clip * float4(position, 1.0f)).w;
    const float2 place = float2(pixel / 2) - 0.5f * args.motion.load(pixel);
    float3 sum = float3(0.0f);
    SL_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
        const int2 cell = int2(floor(place)) + int2(corner & 1, corner >> 1);
        if (!is_inside(cell, cells_over(frame->camera.view.size, 1u))) continue;
        const float3 old = args.before.load(cell);
        const float2 nearness = 1.001f - abs(float2(cell) - place);
        if (abs(old.y - metres) < 0.04f * metres) sum += float3(old.x, old.z, 1.0f) * (nearness.x * nearness.y);
    }
    return sum.z > 0.0f ? float2(sum.xy) / sum.z : float2(0.0f);
}

SL_RAY_GENERATION(stops_ambient_light) inline void trace_openness(const OcclusionRayArgs& args) {
    constexpr float kMostRays = 10.0f;
    const FramePtr frame = args.world.frame;
    const RWTexture2D<float3> target{args.screen.openness.index};
    const int2 cell = int2(uint2(launch_id().xy));
    const int2 pixel = occlusion_pixel(frame, cell);
    const float depth = args.screen.depth.load(pixel);
    if (depth == 0.0f) {
        target.store(cell, float3(1.0f, 0.0f, 0.0f));
        return;
    }
    const float3 position = position_at(frame, pixel, depth);
    const float openness = length(position) > kFarthestTracedPixel ? screen_openness(args.screen, cell, depth)
                                                                   : traced_openness(args, cell, pixel, position);
    const float2 earlier = earlier_openness(args, pixel, position);
    const float rays = min(earlier.y + 1.0f, kMostRays);
    target.store(cell, float3(lerp(earlier.x, openness, 1.0f / rays), storable_depth(frame, depth), rays));
}

}  // namespace sprawl::render
