// The alpha test.
#pragma once

#include <sprawl/render/detail/common/maps.h>
#include <sprawl/render/detail/common/noise.h>

namespace sprawl::render {

constexpr float kLeavesAMetre = 4.5f;

/// One pointed leaf in most cells of a staggered grid.
struct Leaf {
    float4 traits;  ///< Random, from 0 to 1.
    float2 place;   ///< Along and across the leaf, from its middle.

    bool is_solid() const { return traits.w < 0.88f && abs(place.y) < 0.36f - 1.05f * place.x * place.x; }
};

inline Leaf leaf_at(float2 uv) {
    float2 scaled = uv * kLeavesAMetre;
    scaled.x += floor(scaled.y) * 0.37f;
    const float4 traits = four_units(scramble(7u, int2(floor(scaled))));
    const float2 along = normalize(float2(traits.x, traits.y) - 0.499f);
    const float2 from_middle = frac(scaled) - 0.5f;
    return {traits, float2(dot(from_middle, along), dot(from_middle, float2(-along.y, along.x)))};
}

inline bool is_cut_out(FramePtr frame, uint material_index, float2 uv, float vertex_alpha = 1.0f) {
    const Ptr<const format::Material> material = frame->scene.materials + material_index;
    if (material->pattern == format::Pattern::leaves) return !leaf_at(uv).is_solid();
    const float4 texel = sample_map(frame, material->base_colour_map, uv, float2(0.0f), float2(0.0f), float4(1.0f));
    return texel.w * vertex_alpha * material->base_colour.w < material->alpha_cutoff;
}

}  // namespace sprawl::render
