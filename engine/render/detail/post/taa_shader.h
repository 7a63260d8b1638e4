// Temporal anti-aliasing: the jittered frame is blended into its reprojected history, which may have more pixels.
#pragma once

#include <sprawl/render/detail/common/sampling.h>

namespace sprawl::render {

/// Squeezes light below 1, so that one very bright sample does not decide a pixel, and parts brightness from colour.
inline float3 squeeze(float3 colour) {
    const float3 rgb = colour / (1.0f + max_lane(colour));
    return float3(0.25f * (rgb.x + rgb.z) + 0.5f * rgb.y, 0.5f * (rgb.x - rgb.z),
                  0.5f * rgb.y - 0.25f * (rgb.x + rgb.z));
}
inline float3 unsqueeze(float3 squeezed) {
    const float3 rgb = max(squeezed.x + float3(squeezed.y - squeezed.z, squeezed.z, -squeezed.y - squeezed.z), 0.0f);
    return rgb / max(1.0f - max_lane(rgb), 1e-3f);
}

struct TaaArgs {
    FramePtr frame;
    Texture2D<float3> radiance;
    Texture2D<float> depth;
    Texture2D<float2> motion;
    Texture2D<float3> history;
    /// The samples that a pixel of the history holds, and how fast its surface moved through the world, in pixels.
    Texture2D<float2> past;
    uint has_history;
    RWTexture2D<float3> next_history;
    RWTexture2D<float2> next_past;
    RWTexture2D<float3> resolved;
    uint2 size;  ///< Of all but the first three images.
    float2 jitter;
};

/// This frame's 3 x 3 samples round a pixel of the history.
struct Neighbourhood {
    float3 fresh;
    float weight;  ///< How many samples `fresh` is worth.
    float3 mean;
    float3 deviation;
    int2 nearest;  ///< An edge moves with whatever is in front.
    float nearest_depth;
};

inline Neighbourhood gather_neighbourhood(const TaaArgs& args, int2 pixel) {
    const uint2 screen = args.frame->camera.view.size;
    const bool is_upscaled = !(screen == args.size);
    const float2 scale = float2(args.size) / float2(screen);
    const float2 place = (float2(pixel) + 0.5f) / scale - args.jitter;
    const int2 centre = is_upscaled ? int2(floor(place)) : pixel;
    Neighbourhood near{float3(0.0f), 0.0f, float3(0.0f), float3(0.0f), centre, -1.0f};
    SL_UNROLL
    for (int tap = 0; tap < 9; ++tap) {
        const int2 other = clamp(centre + int2(tap % 3 - 1, tap / 3 - 1), int2(0), int2(screen) - 1);
        const float3 colour = squeeze(args.radiance.load(other));
        near.mean += colour / 9.0f;
        near.deviation += colour * colour / 9.0f;
        float weight = tap == 4 ? 1.0f : 0.0f;
        if (is_upscaled) {
            // A sample counts where it falls. The faint, wider part fills the pixels that none has fallen in yet.
            const float2 apart = float2(other) + 0.5f - place;
            weight = exp(-4.0f * dot(apart * scale, apart * scale)) + 0.01f * exp(-2.5f * dot(apart, apart));
        }
        near.fresh += colour * weight;
        near.weight += weight;
        const float depth = args.depth.load(other);
        near.nearest = depth > near.nearest_depth ? other : near.nearest;
        near.nearest_depth = max(depth, near.nearest_depth);
    }
    near.fresh /= near.weight;
    near.deviation = sqrt(max(near.deviation - near.mean * near.mean, 0.0f));
    return near;
}

/// The pixels that a surface has moved, apart from those that the camera's move accounts for.
inline float own_speed(FramePtr frame, int2 pixel, float depth, float2 motion) {
    if (depth == 0.0f) return 0.0f;
    const float4 position = float4(position_at(frame, pixel, depth), 1.0f);
    const float4 now = frame->camera.to_steady_clip * position;
    const float4 then = frame->camera.to_previous_clip * position;
    const float2 by_camera =
        (float2(now.xy) / now.w - float2(then.xy) / max(then.w, 1e-4f)) * 0.5f * float2(frame->camera.view.size);
    return min(length(motion - by_camera), 100.0f);
}

SL_COMPUTE(8, 8, 1) inline void blend_history(const TaaArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const FramePtr frame = args.frame;
    const Neighbourhood near = gather_neighbourhood(args, pixel);
    const float2 motion = args.motion.load(near.nearest);
    const float own = own_speed(frame, near.nearest, near.nearest_depth, motion);
    const float2 before = centre_uv(pixel, args.size) - motion / float2(frame->camera.view.size);

    float3 blended = near.fresh;
    float samples = 0.0f;
    if (args.has_history != 0u && min_lane(before) >= 0.0f && max_lane(before) <= 1.0f) {
        float3 history = squeeze(sample_sharp(args.history, args.size, before));
        const float2 past = args.past.sample(kLinearClamp, before);
        samples = past.x;
        if (frame->is_still == 0u || frame->number >= kSettlingFrames || max(own, past.y) > 0.05f) {
            // Where a moving thing has just left, the history shows that thing, whatever its colour.
            const float uncovered = saturate(past.y - 1.5f * own - 0.5f);
            const float speed = saturate(length(motion) * 0.25f);
            // Dithered fades widen the deviation by themselves, and so are averaged and not clipped.
            const float3 room = near.deviation * lerp(1.75f, 1.1f, speed) + 1e-4f + 0.01f * near.mean.x;
            const float excess = max(max_lane(abs(history - near.mean) / room), 1.0f);
            history = near.mean + (history - near.mean) / excess;
            const float density = float(frame->camera.view.size.y) / float(args.size.y);
            samples = min(samples, lerp(13.0f, 5.0f, speed) * density) * (1.0f - uncovered);
        }
        blended = lerp(history, near.fresh, near.weight / (samples + near.weight));
    }
    const float3 colour = unsqueeze(blended);
    args.next_history.store(pixel, colour);
    args.resolved.store(pixel, colour);
    args.next_past.store(pixel, float2(samples + near.weight, own));
}

}  // namespace sprawl::render
