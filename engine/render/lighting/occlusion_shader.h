// Ambient occlusion from the depth buffer. Each pixel finds the horizon in four directions, near and far alike, so the
// one pass darkens both the foot of a kerb and the floor of a street between towers.
#pragma once

#include <sprawl/render/common/frame_data.h>
#include <sprawl/render/common/noise.h>

namespace sprawl::render {

struct OcclusionArgs {
    FramePtr frame;
    Texture2D<float> depth;
    Texture2D<float2> normal;
    RWTexture2D<float> openness;
    uint steps;
};

SL_COMPUTE(8, 8, 1) inline void find_openness(const OcclusionArgs& args) {
    const int2 pixel = this_pixel();
    const uint2 screen = args.frame->camera.view.size;
    if (!is_inside(pixel, screen)) return;
    const float depth = args.depth.load(pixel);
    if (depth == 0.0f) return;
    const float3 position = position_at(args.frame, pixel, depth);
    const float3 normal = format::from_octahedron(args.normal.load(pixel));
    const float pixel_size = to_metres_deep(args.frame, depth) * args.frame->camera.view.texel;
    const float reach = 0.12f * float(screen.y);

    const float angle = pixel_noise(pixel, args.frame->number) * 0.5f * kPi;
    const float stagger = pixel_noise(int2(pixel.y, pixel.x), args.frame->number);
    float2 way = float2(cos(angle), sin(angle));
    float hidden = 0.0f;
    for (uint side = 0; side < 4u; ++side) {
        float horizon = 0.0f;
        for (uint index = 0; index < args.steps; ++index) {
            const float share = (float(index) + frac(stagger + 0.25f * float(side))) / float(args.steps);
            const float pixels = 1.5f + reach * share * share * share;
            const int2 other = pixel + int2(round(way * pixels));
            if (!is_inside(other, screen)) break;
            const float3 to_other = position_at(args.frame, other, max(args.depth.load(other), 1e-9f)) - position;
            const float apart = length(to_other);
            // Something far in front of this point only seems to stand beside it.
            const float nearness = saturate(2.0f - apart / (pixel_size * (2.5f * pixels + 6.0f)));
            horizon = max(horizon, dot(to_other, normal) / apart * nearness);
        }
        hidden += saturate(horizon * 1.1f - 0.1f);
        way = float2(-way.y, way.x);
    }
    args.openness.store(pixel, 1.0f - 0.25f * hidden);
}

/// The mean over 3 x 3 pixels of one surface, which is the period of the noise.
inline float smooth_openness(Texture2D<float> openness, Texture2D<float> depths, uint2 screen, int2 pixel,
                             float depth) {
    float2 sum = float2(0.0f);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int2 other = clamp(pixel + int2(x, y), int2(0), int2(screen) - 1);
            if (abs(depths.load(other) - depth) < 0.03f * depth) sum += float2(openness.load(other), 1.0f);
        }
    }
    return sum.x / sum.y;
}

}  // namespace sprawl::render
