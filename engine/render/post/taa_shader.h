// Temporal anti-aliasing: the jittered frame is blended into its reprojected history.
#pragma once

#include <sprawl/render/post/sampling.h>

namespace sprawl::render {

/// Squeezes light below 1, so that one very bright sample does not decide a pixel.
inline float3 squeeze(float3 colour) { return colour / (1.0f + max_lane(colour)); }
inline float3 unsqueeze(float3 squeezed) { return squeezed / max(1.0f - max_lane(squeezed), 1e-3f); }

struct TaaArgs {
    FramePtr frame;
    Texture2D<float3> radiance;
    Texture2D<float> depth;
    Texture2D<float2> motion;
    Texture2D<float3> history;
    uint has_history;
    RWTexture2D<float3> resolved;
};

/// While nothing has changed since the cut, this many frames are plainly averaged, which keeps wires and far windows.
constexpr uint kSettlingFrames = 64;

SL_COMPUTE(8, 8, 1) inline void blend_history(const TaaArgs& args) {
    const int2 pixel = this_pixel();
    const uint2 screen = args.frame->camera.view.size;
    if (!is_inside(pixel, screen)) return;
    const float3 fresh = args.radiance.load(pixel);
    float3 sum = float3(0.0f);
    float3 sum_of_squares = float3(0.0f);
    float nearest_depth = -1.0f;
    int2 nearest = pixel;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int2 other = clamp(pixel + int2(x, y), int2(0), int2(screen) - 1);
            const float3 colour = squeeze(args.radiance.load(other));
            sum += colour;
            sum_of_squares += colour * colour;
            const float depth = args.depth.load(other);
            nearest = depth > nearest_depth ? other : nearest;
            nearest_depth = max(depth, nearest_depth);
        }
    }

    // An edge moves with whatever is in front.
    const float2 motion = args.motion.load(nearest);
    const float2 before = centre_uv(pixel, screen) - motion / float2(screen);
    if (args.has_history == 0u || min_lane(before) < 0.0f || max_lane(before) > 1.0f) {
        args.resolved.store(pixel, fresh);
        return;
    }
    float3 history = squeeze(sample_sharp(args.history, screen, before));
    float fresh_share = 1.0f / float(args.frame->number + 1u);
    if (args.frame->number >= kSettlingFrames || args.frame->is_still == 0u) {
        const float3 mean = sum / 9.0f;
        const float3 deviation = sqrt(max(sum_of_squares / 9.0f - mean * mean, 0.0f));
        const float speed = saturate(length(motion) * 0.25f);
        const float3 room = deviation * lerp(1.75f, 1.1f, speed) + 1e-4f;
        history = mean + (history - mean) / max(max_lane(abs(history - mean) / room), 1.0f);
        fresh_share = max(fresh_share, lerp(0.07f, 0.16f, speed));
    }
    args.resolved.store(pixel, unsqueeze(max(lerp(history, squeeze(fresh), fresh_share), 0.0f)));
}

}  // namespace sprawl::render
