// The eye's adaptation to what it sees, on top of the exposure that the hour sets.
#pragma once

#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/common/sampling.h>

namespace sprawl::render {

constexpr uint2 kMeterGrid = uint2(64u, 32u);
constexpr uint kMeterThreads = 256;
constexpr uint kMeterBins = 64;
constexpr float kDarkestStop = -15.0f;
constexpr float kBinsAStop = 3.0f;

struct Exposure {
    float gain;
    float metered;  ///< The picture's usual light before the gain, in stops.
};

struct AdaptArgs {
    FramePtr frame;
    Texture2D<float3> small_picture;
    Ptr<Exposure> exposure;
    uint has_gain;
};

// Whole numbers, so that the order of the threads does not matter. The sums are in 256ths of a bin.
SL_SHARED uint metered_weights[kMeterBins];
SL_SHARED uint metered_sums[kMeterBins];

/// The mean of the histogram in stops, without the shadows and the lamps at its two ends.
inline float metered_stops() {
    float total = 0.0f;
    for (uint bin = 0; bin < kMeterBins; ++bin) total += float(metered_weights[bin]);
    const float first = 0.3f * total;
    const float last = 0.85f * total;
    float below = 0.0f;
    float sum = 0.0f;
    for (uint bin = 0; bin < kMeterBins; ++bin) {
        const float weight = float(metered_weights[bin]);
        const float counted = max(min(below + weight, last) - max(below, first), 0.0f);
        sum += counted * float(metered_sums[bin]) / max(weight, 1.0f);
        below += weight;
    }
    return kDarkestStop + sum / ((last - first) * 256.0f * kBinsAStop);
}

/// The stops to add to a picture. Most of its distance from the hour's usual light is made good, but not all, so a
/// tunnel is still darker than the street. At night there is little to gain: it must look like night. A sunlit view
/// with its sky is meant to be bright, so little is taken from it.
inline float wanted_stops(float metered, float night) {
    const float usual = log2(lerp(0.18f, 0.09f, night));
    const float share = metered > usual ? lerp(0.25f, 0.55f, night) : lerp(0.8f, 0.65f, night);
    return clamp(share * (usual - metered), -5.0f, lerp(8.0f, 1.5f, night));
}

/// One group. The middle of the picture counts four times as much as its corners.
SL_COMPUTE(kMeterThreads, 1, 1) inline void adapt_exposure(const AdaptArgs& args) {
    if (local_index() < kMeterBins) {
        metered_weights[local_index()] = 0u;
        metered_sums[local_index()] = 0u;
    }
    group_barrier();
    for (uint index = local_index(); index < kMeterGrid.x * kMeterGrid.y; index += kMeterThreads) {
        const float2 uv = centre_uv(int2(uint2(index % kMeterGrid.x, index / kMeterGrid.x)), kMeterGrid);
        const float stops = log2(luminance(args.small_picture.sample(kLinearClamp, uv)) + 1e-9f);
        const uint place = uint(clamp((stops - kDarkestStop) * kBinsAStop, 0.0f, float(kMeterBins) - 0.01f) * 256.0f);
        const uint weight = uint(16.0f - 24.0f * dot(uv - 0.5f, uv - 0.5f));
        atomic_add(metered_weights[place / 256u], weight);
        atomic_add(metered_sums[place / 256u], weight * place);
    }
    group_barrier();
    if (local_index() != 0u) return;

    const float metered = metered_stops();
    args.exposure->metered = metered;
    const float wanted = wanted_stops(metered, args.frame->daylight.night);
    const float before = args.has_gain != 0u ? log2(args.exposure->gain) : wanted;
    // Eyes get used to light sooner than to the dark.
    args.exposure->gain = exp2(lerp(before, wanted, share_adapted(args.frame, wanted < before ? 0.35f : 0.9f)));
}

}  // namespace sprawl::render
