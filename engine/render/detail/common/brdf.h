// Lambert plus GGX with height-correlated Smith masking and Schlick's Fresnel: the model of glTF. The specular lobe is
// scaled up by what bounces more than once between facets (Turquin, "Practical multiple scattering compensation for
// microfacet models", 2019), and the diffuse layer gets only what that lobe lets through. So white loses no light.
#pragma once

#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

constexpr float kSmoothest = 0.045f;

/// A surface as seen from one direction.
struct Reflector {
    float3 diffuse;
    float3 head_on;  ///< Fresnel's reflectance at its two ends.
    float3 grazing;
    float3 reflectance;  ///< The share of an even surrounding that the specular lobe reflects.
    float3 normal;
    float3 to_eye;
    float facing;  ///< The cosine between those two.
    float roughness;
    float translucency;
};

inline float schlick_weight(float cosine) {
    const float glance = 1.0f - saturate(cosine);
    return glance * glance * glance * glance * glance;
}

/// The root in Smith's masking: 2c / (c + this) of the facets that face a direction of cosine c are seen from it.
inline float smith_root(float cosine, float alpha2) { return sqrt(cosine * cosine * (1.0f - alpha2) + alpha2); }

/// What one bounce off GGX reflects of an even surrounding, for each unit of head-on and of grazing reflectance.
inline float2 lobe_albedo(float facing, float roughness) {
    constexpr uint kSamples = 256;
    constexpr float3 kUp = float3(0.0f, 1.0f, 0.0f);
    const float alpha = roughness * roughness;
    const float3 to_eye = direction_at(facing, 0.0f);
    const float eye_root = smith_root(facing, alpha * alpha);
    float2 sum = float2(0.0f);
    for (uint index = 0; index < kSamples; ++index) {
        const float3 facet = sample_visible_normal(kUp, to_eye, alpha, even_point(index, kSamples));
        const float cos_light = reflect(-to_eye, facet).y;
        if (cos_light <= 0.0f) continue;
        const float unshadowed =
            cos_light * (facing + eye_root) / (cos_light * eye_root + facing * smith_root(cos_light, alpha * alpha));
        const float edge = schlick_weight(dot(facet, to_eye));
        sum += float2(1.0f - edge, edge) * unshadowed;
    }
    return sum / float(kSamples);
}

inline float facing_of(const Surface& surface, float3 to_eye) {
    return clamp(dot(surface.normal, to_eye), 1e-3f, 1.0f);
}

/// `lobe` is the surface's lobe_albedo().
inline Reflector make_reflector(const Surface& surface, float3 to_eye, float2 lobe) {
    constexpr float kDielectric = 0.04f;
    const float lost = 1.0f / (lobe.x + lobe.y) - 1.0f;
    const float dielectric_gain = 1.0f + kDielectric * lost;
    const float3 metal_gain = 1.0f + surface.albedo * lost;
    // A black metal stands for an unlit material, and reflects nothing even at a grazing angle.
    const float metal_edge = saturate(50.0f * max_lane(surface.albedo));
    const float3 head_on = lerp(float3(kDielectric * dielectric_gain), surface.albedo * metal_gain, surface.metallic);
    const float3 grazing = lerp(float3(dielectric_gain), metal_gain * metal_edge, surface.metallic);
    const float let_through = 1.0f - (kDielectric * lobe.x + lobe.y) * dielectric_gain;
    return {.diffuse = surface.albedo * ((1.0f - surface.metallic) * let_through),
            .head_on = head_on,
            .grazing = grazing,
            .reflectance = head_on * lobe.x + grazing * lobe.y,
            .normal = surface.normal,
            .to_eye = to_eye,
            .facing = facing_of(surface, to_eye),
            .roughness = max(surface.roughness, kSmoothest),
            .translucency = surface.translucency};
}

/// The share of a light's lux that falls on the diffuse layer, from the front or through the back.
inline float diffuse_share(const Reflector& reflector, float3 to_light) {
    const float cos_light = dot(reflector.normal, to_light);
    return max(cos_light, reflector.translucency * -cos_light);
}

/// The specular radiance for each lux from `to_light`. A light that fills `light_angle` radians is no sharper.
inline float3 highlight(const Reflector& reflector, float3 to_light, float light_angle) {
    const float cos_light = dot(reflector.normal, to_light);
    if (cos_light <= 0.0f) return float3(0.0f);

    const float3 halfway = normalize(to_light + reflector.to_eye);
    const float alpha = saturate(reflector.roughness * reflector.roughness + 0.5f * light_angle);
    const float alpha2 = alpha * alpha;
    const float cos_half = saturate(dot(reflector.normal, halfway));
    const float spread = cos_half * cos_half * (alpha2 - 1.0f) + 1.0f;
    const float distribution = alpha2 / (kPi * spread * spread);
    const float cos_eye = reflector.facing;
    const float visibility = 0.5f / (cos_light * smith_root(cos_eye, alpha2) + cos_eye * smith_root(cos_light, alpha2));
    const float3 fresnel = lerp(reflector.head_on, reflector.grazing, schlick_weight(dot(halfway, to_light)));
    return fresnel * (distribution * visibility * cos_light);
}

}  // namespace sprawl::render
