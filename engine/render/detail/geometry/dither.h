// Fades by leaving pixels out. Each pixel draws one of 16 lots, anew in each frame, and TAA averages them.
#pragma once

#include <sprawl/render/detail/common/noise.h>

namespace sprawl::render {

constexpr uint kDitherLots = 16;
/// A camera's tag holds its Dither above the cluster's number.
constexpr uint kDitherShift = 24;

/// Which lots are drawn. 0 draws all.
struct Dither {
    uint bits;

    bool draws(int2 pixel, uint frame_number) const {
        const uint lot = min(uint(pixel_noise(pixel, frame_number) * float(kDitherLots)), kDitherLots - 1u);
        return lot >= bits % kDitherLots && lot < kDitherLots - bits / kDitherLots;
    }
};

/// These two draw each pixel exactly once between them. `lots` is from 1 to 15.
inline Dither without_first(uint lots) { return {lots}; }
inline Dither only_first(uint lots) { return {(kDitherLots - lots) * kDitherLots}; }

}  // namespace sprawl::render
