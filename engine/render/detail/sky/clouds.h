// One deck of heaped cloud. A noise gives each heap's bulk, and a ray crosses the deck in a few slices.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/frame_data.h>

namespace sprawl::render {

// Places are in units of 32 m, so that the noise repeats beyond the haze.
constexpr float kCloudBase = 48.0f;
constexpr float kCloudDepth = 26.0f;

inline float2 cloud_drift(float seconds) { return float2(seconds * (kPatternPeriod / 3600.0f), 0.0f); }

/// What a ray sees of the deck.
struct CloudView {
    float cover;
    float sunlit;  ///< The share of that cloud that the sun or moon reaches.
    float height;  ///< From 0 at the deck's base to 1 at its top.
};

/// Above 0 inside a heap, without its billows. `height` is a share of the deck's depth.
inline float cloud_bulk(float2 place, float height, float cloudiness) {
    const float4 broad = value_noise(place, 1.0f / 64.0f) - 0.5f;
    // Turned and bent, so that the two lattices do not line up.
    const float2 turned = float2(place.x + place.y, place.x - place.y) + float2(broad.y, broad.z) * 30.0f;
    const float heaps = value_noise(turned, 1.0f / 32.0f).y - 0.5f;
    return 0.62f * broad.x + 0.42f * heaps + cloudiness - 0.3f * height * height - saturate(0.08f - 0.8f * height);
}

/// A solid's noise about 0, for the price of a flat one: its four lanes take turns with height.
inline float cloud_noise(float2 place, float height, float frequency, float footprint) {
    const float4 turns = frac(0.25f * (height * kCloudDepth * frequency + float4(0.0f, 1.0f, 2.0f, 3.0f)));
    return dot(filtered_noise(place, frequency, footprint), smoothstep(0.0f, 1.0f, 1.0f - 4.0f * abs(turns - 0.5f)));
}

/// About 0.
inline float cloud_billows(float2 place, float height, float footprint) {
    const float2 turned = float2(place.x - place.y, place.x + place.y);
    return 0.36f * (0.18f - abs(cloud_noise(place, height, 0.125f, footprint))) +
           0.16f * (0.18f - abs(cloud_noise(turned, height, 0.25f, footprint))) +
           0.06f * cloud_noise(place, height, 1.0f, footprint) + 0.04f * cloud_noise(turned, height, 2.0f, footprint);
}

/// The share of the sun that the clouds let through to a point. The sky goes with the eye, which always stands in a
/// gap.
inline float through_clouds(FramePtr frame, float3 position) {
    const float far = smoothstep(350.0f, 900.0f, length(position));
    if (far == 0.0f) return 1.0f;
    const float3 to_light = frame->daylight.to_light;
    const float3 point = offset_between(WorldPosition{}, frame->camera.eye) + position;
    const float2 ground = float2(point.xz) - float2(to_light.xz) * (point.y / max(to_light.y, 0.2f));
    const float2 place = ground / 8.0f + cloud_drift(frame->seconds);
    const float bulk = cloud_bulk(place, 0.1f, -0.06f) + 0.12f * filtered_noise(place, 0.125f, 0.0f).x;
    return 1.0f - 0.88f * far * smoothstep(-0.03f, 0.05f, bulk);
}

/// The share of a point that the ragged foot of a rain cloud hides from an eye beneath it.
inline float hidden_by_scud(FramePtr frame, float3 position) {
    const float3 point = frame->camera.pattern_origin + position;
    const float under = frame->daylight.wetness * smoothstep(330.0f, 200.0f, frame->camera.pattern_origin.y);
    if (point.y < 180.0f || under == 0.0f) return 0.0f;
    const float2 place = float2(point.xz) + cloud_drift(frame->seconds) * 16.0f + float2(2.0f, 3.0f) * point.y;
    const float rags = value_noise(place, 1.0f / 128.0f).x + 0.4f * value_noise(place, 1.0f / 32.0f).y;
    return 0.9f * under * smoothstep(310.0f, 450.0f, point.y + 90.0f * rags);
}

/// For a direction above the horizon. `cloudiness` is 0 for a half-covered sky, and `jitter` runs from 0 to 1.
inline CloudView look_at_clouds(float3 direction, float3 to_light, float cloudiness, float seconds, float jitter) {
    constexpr int kSlices = 16;
    // The deck curves down to the horizon.
    const float reach = 1.0f / (direction.y + 0.09f);
    const float2 way = float2(direction.x, direction.z) * reach;
    const float2 drift = cloud_drift(seconds);
    const float footprint = 0.025f * reach * reach;
    CloudView view{0.0f, 0.0f, 0.0f};
    for (int slice = 0; slice < kSlices && view.cover < 0.98f; ++slice) {
        const float even = (float(slice) + jitter) / float(kSlices);
        const float height = even * (0.5f + 0.5f * even);
        const float2 place = way * (kCloudBase + kCloudDepth * height) + drift;
        const float bulk = cloud_bulk(place, height, cloudiness);
        if (bulk < -0.1f) continue;
        const float billows = cloud_billows(place, height, footprint);
        const float share = (1.0f - exp(-5.5f * max(bulk + billows, 0.0f) * (1.0f + reach))) * (1.0f - view.cover);
        if (share == 0.0f) continue;
        // Two looks towards the light: a short one for the heap's own form, and a long one for its neighbours.
        const float2 sunward = float2(to_light.x, to_light.z);
        const float own = cloud_bulk(place + sunward * 4.0f, height + 0.15f * to_light.y, cloudiness) - bulk;
        const float shade = cloud_bulk(place + sunward * 14.0f, height + 0.4f * to_light.y, cloudiness);
        view.cover += share;
        view.sunlit += share * (0.1f + 0.9f * exp(-7.0f * max(shade + 0.06f, 0.0f))) *
                       saturate(0.38f - 12.5f * own + 4.5f * billows + 0.3f * height);
        view.height += share * height;
    }
    const float covered = max(view.cover, 1e-4f);
    return {min(view.cover / 0.98f, 1.0f), view.sunlit / covered, view.height / covered};
}

}  // namespace sprawl::render
