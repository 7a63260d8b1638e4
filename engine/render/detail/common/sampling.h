#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

/// While nothing has changed since the cut, this many frames are plainly averaged, which keeps wires and far windows.
constexpr uint kSettlingFrames = 64;

/// The share of the way to its goal that something goes in this frame, if it takes `seconds` to go all but 1/e of it.
/// A picture that has been still since its cut is there at once.
inline float share_adapted(FramePtr frame, float seconds) {
    return frame->is_still != 0u ? 1.0f : 1.0f - exp(-max(frame->step_seconds, 0.0f) / seconds);
}

/// Catmull-Rom in five bilinear taps, the corners left out. Sharper than bilinear, and never negative.
inline float3 sample_sharp(Texture2D<float3> image, uint2 size, float2 uv) {
    const float2 texels = float2(size);
    const float2 centre = floor(uv * texels - 0.5f) + 0.5f;
    const float2 t = uv * texels - centre;
    const float2 before = t * (t * (1.0f - 0.5f * t) - 0.5f);
    const float2 after = t * t * (0.5f * t - 0.5f);
    const float2 middle = 1.0f - before - after;
    const float2 between = (centre + t * (0.5f + t * (2.0f - 1.5f * t)) / middle) / texels;
    const float2 low = (centre - 1.0f) / texels;
    const float2 high = (centre + 2.0f) / texels;
    const float4 arms = float4(before.x * middle.y, after.x * middle.y, before.y * middle.x, after.y * middle.x);
    const float3 sum = image.sample(kLinearClamp, between) * (middle.x * middle.y) +
                       image.sample(kLinearClamp, float2(low.x, between.y)) * arms.x +
                       image.sample(kLinearClamp, float2(high.x, between.y)) * arms.y +
                       image.sample(kLinearClamp, float2(between.x, low.y)) * arms.z +
                       image.sample(kLinearClamp, float2(between.x, high.y)) * arms.w;
    return max(sum / (middle.x * middle.y + sum_lanes(arms)), 0.0f);
}

/// 4 x 4 bilinear taps, `spacing` apart and weighted 1, 3, 3, 1.
template <class T>
T sample_soft(Texture2D<T> image, float2 uv, float2 spacing) {
    constexpr float4 kWeights = float4(0.125f, 0.375f, 0.375f, 0.125f);
    T sum = T(0.0f);
    SL_UNROLL
    for (uint tap = 0; tap < 16u; ++tap) {
        const float2 offset = float2(uint2(tap % 4u, tap / 4u)) - 1.5f;
        sum += image.sample(kLinearClamp, uv + offset * spacing) * (kWeights[tap % 4u] * kWeights[tap / 4u]);
    }
    return sum;
}

}  // namespace sprawl::render
