#pragma once

#include <sprawl/render/common/frame_data.h>

namespace sprawl::render {

/// A quadratic B-spline over 3 x 3 texels. `place` is in texels, with centres on whole numbers.
inline float filter_shadow(Ptr<const uint> depths, uint width, float2 place, float depth) {
    const float2 centre = round(place);
    const float2 offset = place - centre;
    const float2 before = 0.5f * (0.5f - offset) * (0.5f - offset);
    const float2 after = 0.5f * (0.5f + offset) * (0.5f + offset);
    const float3 across = float3(before.x, 1.0f - before.x - after.x, after.x);
    const float3 down = float3(before.y, 1.0f - before.y - after.y, after.y);
    float lit = 0.0f;
    SL_UNROLL
    for (uint row = 0; row < 3u; ++row) {
        const uint first = (uint(centre.y) + row - 1u) * width + uint(centre.x) - 1u;
        const float3 casters = asfloat(uint3(depths[first], depths[first + 1u], depths[first + 2u]));
        lit += down[row] * dot(across, step(casters, depth));
    }
    return lit;
}

/// The share of the sun or moon that reaches a point. `noise`, from 0 to 1, hides the seams between cascades.
inline float sunlit_share(FramePtr frame, Ptr<const uint> depths, float3 position, float3 normal, float noise) {
    const float facing = saturate(dot(normal, frame->daylight.to_light));
    const float sideways = sqrt(1.0f - facing * facing);
    for (uint cascade = 0; cascade < frame->shadows.cascade_count; ++cascade) {
        const View view = frame->shadows.cascades[cascade];
        // Lifted until the filter's texels all lie behind the surface's own plane.
        const float3 lifted = position + normal * (view.texel * (0.3f + 1.8f * sideways));
        const float4 clip = view.to_clip * float4(lifted, 1.0f);
        if (max(abs(clip.x), abs(clip.y)) > 0.99f - 0.08f * noise) continue;
        const float2 place = (float2(clip.x, clip.y) + 1.0f) * 0.5f * float2(view.size) - 0.5f;
        const float depth = clip.z + view.texel * frame->shadows.depth_a_metre;
        return filter_shadow(depths + view.first_pixel, view.size.x, place, max(depth, 0.0f));
    }
    return 1.0f;
}

/// All the shadows of a view, as `ShadowMaps::read` gives them. Positions are from the eye.
struct Shadows {
    Ptr<const uint> cascades;
    Ptr<const uint> lamps;
};

inline float sunlit_share(FramePtr frame, const Shadows& shadows, float3 position, float3 normal, float noise) {
    return sunlit_share(frame, shadows.cascades, position, normal, noise);
}

/// One tap, for a point in the air.
inline float sunlit_share_in_air(FramePtr frame, const Shadows& shadows, float3 position) {
    return sunlit_share(frame, shadows.cascades, position, float3(0.0f), 0.0f);
}

/// The share of the light in a slot of the scene that reaches a point on a surface.
inline float lamp_shadow(FramePtr, const Shadows&, uint, float3, float3) { return 1.0f; }

/// One tap, for a point in the air.
inline float lamp_shadow_in_air(FramePtr, const Shadows&, uint, float3) { return 1.0f; }

}  // namespace sprawl::render
