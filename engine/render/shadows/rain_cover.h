// The highest surface over the ground round the eye: where rain lands.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kCoverSide = 256;
constexpr float kCoverTexel = 0.25f;
constexpr float kCoverBelow = 200.0f;
constexpr float kCoverDepth = 600.0f;
constexpr float kNoCover = -1e9f;

struct RainCover {
    Ptr<const uint> depths;  ///< Null unless it rains.
    float2 corner;

    /// Both `xz` and the height are from the eye. kNoCover outside the map, and where nothing is.
    float top_at(float2 xz) const {
        const float2 place = (xz - corner) / kCoverTexel;
        if (depths.is_null() || !(min_lane(place) >= 0.0f && max_lane(place) < float(kCoverSide))) return kNoCover;
        const float depth = asfloat(depths[uint(place.y) * kCoverSide + uint(place.x)]);
        return depth == 0.0f ? kNoCover : depth * kCoverDepth - kCoverBelow;
    }
};

}  // namespace sprawl::render
