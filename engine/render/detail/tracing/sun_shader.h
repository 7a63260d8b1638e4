// The shadows of the sun or moon: one ray from each pixel to a point on its disc, and a filter as wide as the penumbra.
#pragma once

#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/tracing/rays.h>

namespace sprawl::render {

struct SunRayArgs {
    TracedWorld world;
    GBuffer<Texture2D> gbuffer;
    RWTexture2D<float> blockers;  ///< Metres to what hides the sun; 0 if nothing does, and negative with no ray.
};

inline bool stops_sunlight(const SunRayArgs& args) { return args.world.is_solid_at(proposed_hit()); }

inline float find_blocker(const SunRayArgs& args, int2 pixel) {
    const FramePtr frame = args.world.frame;
    const float depth = args.gbuffer.depth.load(pixel);
    if (depth == 0.0f) return -1.0f;
    const float3 position = position_at(frame, pixel, depth);
    const float3 to_light = frame->daylight.to_light;
    float3 normal = format::from_octahedron(args.gbuffer.normal.load(pixel));
    if (length(position) > kFarthestTracedPixel) return -1.0f;
    if (dot(normal, to_light) <= 0.0f) {
        if (args.gbuffer.finish.load(pixel).z == 0.0f) return -1.0f;
        normal = -normal;
    }
    const float2 noise = pixel_noise2(pixel, frame->number);
    const float3 direction = around(to_light, 0.5f * kSunAngle * sqrt(noise.x), noise.y);
    const float metres = args.world.blocker(lifted(position, normal), direction, kTracedRange);
    return metres < 0.0f ? 0.0f : max(metres, 1e-3f);
}

SL_RAY_GENERATION(stops_sunlight) inline void trace_sunlight(const SunRayArgs& args) {
    const int2 pixel = int2(uint2(launch_id().xy));
    args.blockers.store(pixel, find_blocker(args, pixel));
}

struct SunFilterArgs {
    FramePtr frame;
    Texture2D<float> depth;
    Texture2D<float> blockers;
    RWTexture2D<float> sunlit;  ///< Negative with no ray.
};

/// The mean of the rays within a radius, on about the same surface.
struct Neighbours {
    float sunlit;
    float blocker;  ///< Of those that have one.
};

inline Neighbours look_round(const SunFilterArgs& args, int2 pixel, float depth, float radius, uint taps) {
    const float turn = pixel_noise(pixel, args.frame->number + 7u);
    const float own = args.blockers.load(pixel);
    float3 sum = float3(1.0f, own > 0.0f ? 1.0f : 0.0f, own);
    for (uint tap = 0; tap < taps; ++tap) {
        const float2 point = even_point(tap, taps);
        const float angle = 2.0f * kPi * (point.x + turn);
        const int2 other = pixel + int2(round(float2(cos(angle), sin(angle)) * (radius * sqrt(point.y))));
        if (!is_inside(other, args.frame->camera.view.size)) continue;
        const float blocker = args.blockers.load(other);
        if (blocker >= 0.0f && abs(args.depth.load(other) / depth - 1.0f) < 0.02f + 0.004f * radius)
            sum += float3(1.0f, blocker > 0.0f ? 1.0f : 0.0f, blocker);
    }
    return {1.0f - sum.y / sum.x, sum.z / max(sum.y, 1.0f)};
}

inline float filtered_sunlight(const SunFilterArgs& args, int2 pixel) {
    constexpr float kWidestPixels = 7.0f;
    const float own = args.blockers.load(pixel);
    if (own < 0.0f) return -1.0f;
    const float depth = args.depth.load(pixel);
    const Neighbours wide = look_round(args, pixel, depth, kWidestPixels, 6u);
    if (wide.sunlit == 0.0f || wide.sunlit == 1.0f) return wide.sunlit;
    const float penumbra =
        wide.blocker * kSunAngle / (to_metres_deep(args.frame, depth) * args.frame->camera.view.texel);
    return look_round(args, pixel, depth, min(0.25f * penumbra, kWidestPixels), 16u).sunlit;
}

SL_COMPUTE(8, 8, 1) inline void filter_sunlight(const SunFilterArgs& args) {
    if (is_inside(this_pixel(), args.frame->camera.view.size))
        args.sunlit.store(this_pixel(), filtered_sunlight(args, this_pixel()));
}

}  // namespace sprawl::render
