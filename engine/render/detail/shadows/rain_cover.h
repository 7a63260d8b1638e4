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

    /// How far a surface is kept dry, from 0 to 1. Wind blurs the edge, and it fades out towards the map's.
    float shelter_at(float3 position, float3 normal) const {
        constexpr float kHeadroom = 0.3f;
        if (depths.is_null()) return 0.0f;
        // A wall is asked about a little way out, or its own roof would cover it.
        const float2 xz = float2(position.x, position.z) + float2(normal.x, normal.z) * 0.6f;
        const float within = saturate((0.5f * kCoverTexel * float(kCoverSide) - 1.0f - length(xz)) / 8.0f);
        if (within == 0.0f) return 0.0f;
        const float2 place = (xz - corner) / kCoverTexel - 0.5f;
        float covered = 0.0f;
        for (int tap = 0; tap < 9; ++tap) {
            const float2 texel = round(place) + float2(int2(tap % 3 - 1, tap / 3 - 1));
            const float2 weight = saturate(1.5f - abs(texel - place)) * 0.5f;
            covered +=
                top_at(corner + (texel + 0.5f) * kCoverTexel) > position.y + kHeadroom ? weight.x * weight.y : 0.0f;
        }
        return within * smoothstep(0.4f, 1.0f, covered);
    }
};

}  // namespace sprawl::render
