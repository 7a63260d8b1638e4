// Ambient occlusion from the depth buffer. One pixel in four finds the horizon in four directions, near and far alike,
// so the one pass darkens both the foot of a kerb and the floor of a street between towers.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/frame_data.h>

namespace sprawl::render {

/// Which pixel of each 2 x 2 has its turn.
inline int2 occlusion_turn(FramePtr frame) {
    return int2(uint2(frame->number, frame->number + (frame->number >> 1)) & 1u);
}

inline int2 occlusion_pixel(FramePtr frame, int2 cell) {
    return min(cell * 2 + occlusion_turn(frame), int2(frame->camera.view.size) - 1);
}

/// In metres, within what a half holds.
inline float storable_depth(FramePtr frame, float depth) { return min(to_metres_deep(frame, depth), 60000.0f); }

struct OcclusionArgs {
    FramePtr frame;
    Texture2D<float> depth;
    Texture2D<float2> normal;
    RWTexture2D<float2> openness;  ///< And the depth in metres that it is for.
    uint steps;
};

inline float screen_openness(const OcclusionArgs& args, int2 cell, float depth) {
    const uint2 screen = args.frame->camera.view.size;
    const int2 pixel = occlusion_pixel(args.frame, cell);
    const float3 position = position_at(args.frame, pixel, depth);
    const float3 normal = format::from_octahedron(args.normal.load(pixel));
    const float pixel_size = to_metres_deep(args.frame, depth) * args.frame->camera.view.texel;
    const float reach = 0.12f * float(screen.y);

    const float angle = pixel_noise(cell, args.frame->number) * 0.5f * kPi;
    const float stagger = pixel_noise(int2(cell.y, cell.x), args.frame->number);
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
    return 1.0f - 0.25f * hidden;
}

SL_COMPUTE(8, 8, 1) inline void find_openness(const OcclusionArgs& args) {
    const int2 cell = this_pixel();
    if (!is_inside(cell * 2, args.frame->camera.view.size)) return;
    const float depth = args.depth.load(occlusion_pixel(args.frame, cell));
    args.openness.store(cell, depth == 0.0f
                                  ? float2(1.0f, 0.0f)
                                  : float2(screen_openness(args, cell, depth), storable_depth(args.frame, depth)));
}

/// The mean over 3 x 3 cells, which is the period of the noise, of those at about a pixel's depth.
inline float smooth_openness(FramePtr frame, Texture2D<float2> openness, int2 pixel, float depth) {
    const int2 last = (int2(frame->camera.view.size) - 1) / 2;
    const int2 nearest = (pixel - occlusion_turn(frame) + (pixel & 1)) / 2;
    const float per_metre = 1.0f / to_metres_deep(frame, depth);
    float2 sum = float2(1e-5f);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const float2 other = openness.load(clamp(nearest + int2(x, y), int2(0), last));
            const float apart = (other.y * per_metre - 1.0f) * 50.0f;
            sum += float2(other.x, 1.0f) * ((x == 0 && y == 0 ? 2.0f : 1.0f) / (1.0f + apart * apart));
        }
    }
    return sum.x / sum.y;
}

}  // namespace sprawl::render
