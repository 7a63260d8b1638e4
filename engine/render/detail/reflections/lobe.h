#pragma once

#include <sprawl/render/detail/common/directions.h>

namespace sprawl::render {

/// 1 + Smith's lambda: the inverse of the share of facets that a direction sees.
inline float inverse_unmasked(float cosine, float alpha) {
    return 0.5f + 0.5f * sqrt(1.0f + alpha * alpha * (1.0f / (cosine * cosine) - 1.0f));
}

/// A direction drawn in proportion to the light that GGX reflects from it, Fresnel apart, so rays need no weights. One
/// that the surface would shadow is drawn again.
inline float3 sample_lobe(float3 normal, float3 to_eye, float alpha, float3 random) {
    const float from_eye = inverse_unmasked(max(dot(normal, to_eye), 1e-3f), alpha);
    for (uint attempt = 0; attempt < 8u; ++attempt) {
        const float3 direction = reflect(-to_eye, sample_visible_normal(normal, to_eye, alpha, random.xy));
        const float rise = dot(direction, normal);
        if (rise > 1e-4f && random.z * (from_eye + inverse_unmasked(rise, alpha) - 1.0f) < from_eye) return direction;
        random = frac(random * float3(61.0f, 67.0f, 71.0f) + float3(random.yzx) * 37.0f);
    }
    return reflect(-to_eye, normal);
}

}  // namespace sprawl::render
