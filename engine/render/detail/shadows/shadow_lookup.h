#pragma once

#include <sprawl/render/detail/shadows/lamp_table.h>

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

/// One texel, unfiltered.
inline float tap_shadow(Ptr<const uint> depths, uint width, float2 place, float depth) {
    const uint2 texel = uint2(round(place));
    return step(asfloat(depths[texel.y * width + texel.x]), depth);
}

/// How many texels to lift a point off its surface, so that the filter's all lie behind the surface's own plane.
inline float lift_for(float3 normal, float3 to_light) {
    const float facing = saturate(dot(normal, to_light));
    return 0.3f + 1.8f * sqrt(1.0f - facing * facing);
}

/// All the shadows of a view, as `ShadowMaps::read` gives them. Positions are from the eye.
struct Shadows {
    Ptr<const uint> cascades;
    Ptr<const ShadowedLamp> lamps;  ///< Null if lamps cast none.
    Ptr<const uint> lamp_depths;
};

template <bool kIsFiltered>
float look_up_sun(FramePtr frame, const Shadows& shadows, float3 position, float3 lift, float noise) {
    for (uint cascade = 0; cascade < frame->shadows.cascade_count; ++cascade) {
        const View view = frame->shadows.cascades[cascade];
        const float4 clip = view.to_clip * float4(position + lift * view.texel, 1.0f);
        if (!(max(abs(clip.x), abs(clip.y)) <= lerp(kCascadeSeamEnd, kCascadeSeamStart, noise))) continue;
        const float2 place = (float2(clip.x, clip.y) + 1.0f) * 0.5f * float2(view.size) - 0.5f;
        const float depth = max(clip.z + view.texel * frame->shadows.depth_a_metre, 0.0f);
        const Ptr<const uint> depths = shadows.cascades + view.first_pixel;
        return kIsFiltered ? filter_shadow(depths, view.size.x, place, depth)
                           : tap_shadow(depths, view.size.x, place, depth);
    }
    return 1.0f;
}

template <bool kIsFiltered>
float look_up_lamp(const Shadows& shadows, uint slot, float3 position, float3 normal) {
    constexpr float kBiasTexels = 1.5f;
    if (shadows.lamps.is_null()) return 1.0f;
    const uint entry = shadows.lamps.at_byte<const uint>(kLampTableBytes)[slot];
    if (entry == 0u) return 1.0f;
    const Ptr<const ShadowedLamp> lamp = shadows.lamps + (entry - 1u);
    const float texel = lamp->texel();
    float3 way = position - lamp->position;
    if (!(max_lane(abs(way)) > lamp->near_plane)) return 1.0f;
    if (kIsFiltered) way += normal * (texel * max_lane(abs(way)) * lift_for(normal, -normalize(way)));

    const uint face = face_towards(way);
    const float3 seen = to_face(face, way);
    const uint side = lamp->side;
    const float2 place = float2(seen.x, seen.y) / (seen.z * texel) + (0.5f * float(side) - 0.5f);
    const float depth = lamp->near_plane / seen.z * (1.0f + kBiasTexels * texel);
    const Ptr<const uint> depths = shadows.lamp_depths + (lamp->first_pixel + face * side * side);
    const float lit = kIsFiltered ? filter_shadow(depths, side, place, depth) : tap_shadow(depths, side, place, depth);
    return 1.0f - (1.0f - lit) * lamp->strength;
}

/// The share of the sun or moon that reaches a point. `noise`, from 0 to 1, hides the seams between cascades.
inline float sunlit_share(FramePtr frame, const Shadows& shadows, float3 position, float3 normal, float noise) {
    return look_up_sun<true>(frame, shadows, position, normal * lift_for(normal, frame->daylight.to_light), noise);
}

/// One tap, for a point in the air.
inline float sunlit_share_in_air(FramePtr frame, const Shadows& shadows, float3 position) {
    return look_up_sun<false>(frame, shadows, position, float3(0.0f), 0.0f);
}

/// The share of the light in a slot of the scene that reaches a point on a surface.
inline float lamp_shadow(const Shadows& shadows, uint slot, float3 position, float3 normal) {
    return look_up_lamp<true>(shadows, slot, position, normal);
}

/// One tap, for a point in the air.
inline float lamp_shadow_in_air(const Shadows& shadows, uint slot, float3 position) {
    return look_up_lamp<false>(shadows, slot, position, float3(0.0f));
}

}  // namespace sprawl::render
