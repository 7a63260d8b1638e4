// Dodging and burning: wide shade is lifted and wide glare held back, while detail keeps its contrast. The stops are
// kept by place and by brightness (Chen, Paris and Durand's bilateral grid), so they do not spill over an edge.
#pragma once

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/post/exposure_shader.h>

namespace sprawl::render {

constexpr uint2 kLocalCells = uint2(16u, 12u);
/// Levels of brightness, side by side in the image. The middle one is the metered light.
constexpr uint kLocalLevels = 13;
constexpr uint kMiddleLevel = kLocalLevels / 2u;
constexpr float kStopsALevel = 1.25f;

/// The stops to add to a region that is `stops` brighter than the metered light.
inline float local_stops(float stops, float night) {
    const float excess = max(abs(stops) - (stops < 0.0f ? 1.0f : 1.5f), 0.0f);
    return stops < 0.0f ? min(0.65f * excess, 1.8f) : -min(lerp(0.6f, 0.12f, night) * excess, 1.8f);
}

struct LocalExposureArgs {
    FramePtr frame;
    Ptr<const Exposure> exposure;
    Texture2D<float3> small_picture;
    RWTexture2D<float> grid;
};

SL_COMPUTE(8, 4, 1) inline void find_local_exposure(const LocalExposureArgs& args) {
    constexpr int kTaps = 10;
    // What fills less of a neighbourhood than this is detail, and is left alone.
    constexpr float kDetailShare = 0.025f;
    const uint2 texel = thread_id().xy;
    const uint slice = texel.x / kLocalCells.x;
    const float level = (float(slice) - float(kMiddleLevel)) * kStopsALevel;
    const float2 middle = centre_uv(int2(texel % kLocalCells), kLocalCells);
    float3 sums = float3(0.0f);  // Of the stops, of their weights, and of the weights by place alone.
    for (int tap = 0; tap < kTaps * kTaps; ++tap) {
        const float2 offset = (float2(int2(tap % kTaps, tap / kTaps)) + 0.5f) * (3.6f / float(kTaps)) - 1.8f;
        const float3 light = args.small_picture.sample(kLinearClamp, middle + offset / float2(kLocalCells));
        const float stops = log2(luminance(light) + 1e-9f) - args.exposure->metered;
        const float nearness = exp(-0.7f * dot(offset, offset));
        const float likeness = nearness * exp(-0.55f * (stops - level) * (stops - level));
        sums += float3(likeness * local_stops(stops, args.frame->daylight.night), likeness, nearness);
    }
    args.grid.store(int2(texel), sums.x / (sums.y + kDetailShare * sums.z));
}

/// What to multiply a pixel's light by.
inline float local_gain(Texture2D<float> grid, float metered, float2 uv, float3 light) {
    const float stops = log2(luminance(light) + 1e-9f) - metered;
    const float level = clamp(stops / kStopsALevel + float(kMiddleLevel), 0.0f, float(kLocalLevels) - 1.001f);
    const float half_cell = 0.5f / float(kLocalCells.x);
    const float2 place = float2((floor(level) + clamp(uv.x, half_cell, 1.0f - half_cell)) / float(kLocalLevels), uv.y);
    return exp2(lerp(grid.sample(kLinearClamp, place),
                     grid.sample(kLinearClamp, place + float2(1.0f / float(kLocalLevels), 0.0f)), frac(level)));
}

}  // namespace sprawl::render
