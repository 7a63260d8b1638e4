// Lambert plus GGX with height-correlated Smith masking and Schlick's Fresnel: the model of glTF.
#pragma once

#include <sprawl/render/materials/surface.h>

namespace sprawl::render {

/// A surface as seen from one direction.
struct Reflector {
    float3 diffuse;
    float3 specular;  ///< Reflectance head-on.
    float3 normal;
    float3 to_eye;
    float facing;  ///< The cosine between those two.
    float roughness;
    float translucency;
};

inline Reflector make_reflector(const Surface& surface, float3 to_eye) {
    return {.diffuse = surface.albedo * (1.0f - surface.metallic),
            .specular = lerp(float3(0.04f), surface.albedo, surface.metallic),
            .normal = surface.normal,
            .to_eye = to_eye,
            .facing = max(dot(surface.normal, to_eye), 1e-3f),
            .roughness = max(surface.roughness, 0.045f),
            .translucency = surface.translucency};
}

/// Reflectance at a grazing angle: 1, except for the black that stands for an unlit material.
inline float grazing_reflectance(const Reflector& reflector) { return saturate(50.0f * max_lane(reflector.specular)); }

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
    const float visibility = 0.5f / (cos_light * sqrt(cos_eye * cos_eye * (1.0f - alpha2) + alpha2) +
                                     cos_eye * sqrt(cos_light * cos_light * (1.0f - alpha2) + alpha2));
    const float glance = 1.0f - saturate(dot(halfway, to_light));
    const float3 fresnel =
        lerp(reflector.specular, float3(grazing_reflectance(reflector)), glance * glance * glance * glance * glance);
    return fresnel * (distribution * visibility * cos_light);
}

/// The share of an even surrounding that the specular lobe reflects: Fresnel, dulled as the surface roughens.
inline float3 specular_albedo(const Reflector& reflector) {
    const float smoothness = 1.0f - reflector.roughness;
    const float glance = 1.0f - reflector.facing;
    const float edge = glance * glance * glance * glance * glance * smoothness * (0.5f + 0.5f * smoothness);
    const float alpha = reflector.roughness * reflector.roughness;
    return lerp(reflector.specular * (1.0f - 0.5f * alpha * alpha), float3(grazing_reflectance(reflector)), edge);
}

}  // namespace sprawl::render
