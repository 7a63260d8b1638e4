// The tables that light a surface from all round, and how to read them.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

template <template <class> class Image>
struct SkyTables {
    Image<float3> sharp;    ///< The sky above the horizon. Most rows lie near the horizon.
    Image<float3> blurred;  ///< Sky and ground through GGX lobes: one whole sphere under another, each rougher.
    Image<float2> lobes;    ///< lobe_albedo(), by the root of the cosine and by roughness.
};

constexpr uint2 kSharpSkySize = uint2(128u, 48u);
constexpr uint2 kBlurredSkySize = uint2(64u, 32u);
/// Level n is for a roughness of (n + 1) / kBlurLevels.
constexpr uint kBlurLevels = 5;
constexpr uint kLobeTableSide = 32;

/// From 0 at the first texel's centre and 1 at the last's, to a texture coordinate.
inline float between_centres(float share, uint texels) { return (share * float(texels - 1u) + 0.5f) / float(texels); }

inline float turns_of(float3 direction) { return atan2(direction.x, direction.z + 1e-12f) / (2.0f * kPi); }

/// Below the horizon it gives the horizon.
inline float3 sky_towards(Texture2D<float3> sharp, float3 direction) {
    return sharp.sample(kLinearRepeat,
                        float2(turns_of(direction), between_centres(sqrt(saturate(direction.y)), kSharpSkySize.y)));
}

/// The sky without its sun and clouds, over the ground.
inline float3 sharp_environment(FramePtr frame, Texture2D<float3> sharp, float3 direction) {
    return lerp(frame->daylight.ambient[3], sky_towards(sharp, direction), smoothstep(-0.02f, 0.0f, direction.y));
}

inline float3 environment_towards(FramePtr frame, const SkyTables<Texture2D>& sky, float3 direction, float roughness) {
    const float level = min(roughness * float(kBlurLevels), float(kBlurLevels) - 1e-3f);
    const float row =
        between_centres(0.5f + 0.5f * sign(direction.y) * sqrt(saturate(abs(direction.y))), kBlurredSkySize.y);
    const float2 uv = float2(turns_of(direction), (floor(level) + row) / float(kBlurLevels));
    const float3 smoother = level < 1.0f
                                ? sharp_environment(frame, sky.sharp, direction)
                                : sky.blurred.sample(kLinearRepeat, uv - float2(0.0f, 1.0f / float(kBlurLevels)));
    return lerp(smoother, sky.blurred.sample(kLinearRepeat, uv), frac(level));
}

inline float2 lobe_albedo_from(Texture2D<float2> lobes, float facing, float roughness) {
    return lobes.sample(kLinearClamp, float2(between_centres(sqrt(facing), kLobeTableSide),
                                             between_centres(roughness, kLobeTableSide)));
}

}  // namespace sprawl::render
