// The eye's adaptation to what it sees, on top of the exposure that the hour sets.
#pragma once

#include <sprawl/render/common/colour.h>
#include <sprawl/render/common/frame_data.h>

namespace sprawl::render {

constexpr int kMeterSide = 8;

struct AdaptArgs {
    FramePtr frame;
    Texture2D<float3> small_picture;
    Ptr<float> gain;
    uint has_gain;
};

SL_SHARED float metered_stops[kMeterSide * kMeterSide];

/// One group. Meters the mean logarithm of the light, and corrects part of its distance from the hour's usual one.
SL_COMPUTE(kMeterSide, kMeterSide, 1) inline void adapt_exposure(const AdaptArgs& args) {
    const float2 uv = centre_uv(this_pixel(), uint2(uint(kMeterSide)));
    metered_stops[local_index()] = log2(luminance(args.small_picture.sample(kLinearClamp, uv)) + 1e-3f);
    group_barrier();
    if (local_index() != 0u) return;

    float sum = 0.0f;
    for (int index = 0; index < kMeterSide * kMeterSide; ++index) sum += metered_stops[index];
    const float usual = log2(lerp(0.18f, 0.06f, args.frame->daylight.night));
    const float wanted = exp2(clamp(0.7f * (usual - sum / float(kMeterSide * kMeterSide)), -1.5f, 2.0f));
    constexpr float kShareAFrame = 0.03f;
    const bool is_gradual = args.has_gain != 0u && args.frame->is_still == 0u;
    *args.gain = is_gradual ? lerp(*args.gain, wanted, kShareAFrame) : wanted;
}

}  // namespace sprawl::render
