// The sky above the horizon as a small table, with most of its rows near the horizon.
#pragma once

#include <sprawl/render/sky/atmosphere.h>

namespace sprawl::render {

constexpr uint2 kSkyTableSize = uint2(128u, 48u);

/// Below the horizon it gives the horizon.
inline float3 sky_towards(Texture2D<float3> table, float3 direction) {
    const float row = sqrt(saturate(direction.y));
    const float rows = float(kSkyTableSize.y);
    const float turn = atan2(direction.x, direction.z + 1e-12f) / (2.0f * kPi);
    return table.sample(kLinearRepeat, float2(turn, (row * (rows - 1.0f) + 0.5f) / rows));
}

struct SkyTableArgs {
    FramePtr frame;
    RWTexture2D<float3> table;
};

SL_COMPUTE(8, 8, 1) inline void draw_sky_table(const SkyTableArgs& args) {
    const int2 texel = this_pixel();
    const float angle = centre_uv(texel, kSkyTableSize).x * 2.0f * kPi;
    const float row = float(texel.y) / float(kSkyTableSize.y - 1u);
    const float up = row * row;
    const float level = sqrt(saturate(1.0f - up * up));
    const float3 direction = float3(sin(angle) * level, up, cos(angle) * level);
    args.table.store(texel, sky_radiance(args.frame->daylight.atmosphere, direction) * args.frame->daylight.exposure);
}

}  // namespace sprawl::render
