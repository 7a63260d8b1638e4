#pragma once

#include <sprawl/render/common/frame_data.h>

namespace sprawl::render {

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

/// The mean of four bilinear taps on the diagonals.
inline float3 sample_corners(Texture2D<float3> image, float2 uv, float2 offset) {
    const float2 other = float2(offset.x, -offset.y);
    return (image.sample(kLinearClamp, uv + offset) + image.sample(kLinearClamp, uv - offset) +
            image.sample(kLinearClamp, uv + other) + image.sample(kLinearClamp, uv - other)) *
           0.25f;
}

}  // namespace sprawl::render
