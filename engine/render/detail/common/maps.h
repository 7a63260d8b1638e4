// A material's textures, by glTF's rules.
#pragma once

#include <sprawl/format/second_uv.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

/// kNoTexture if the material has no such map, or it is not loaded.
inline uint image_of(FramePtr frame, uint texture) {
    return texture < kMaxWorldTextures ? frame->scene.texture_indices[texture] : format::kNoTexture;
}

inline float2 turn_uv(const format::TextureUse& map, float2 uv) { return map.u_axis * uv.x + map.v_axis * uv.y; }

inline float4 sample_map(FramePtr frame, const format::TextureUse& map, float2 uv, float2 uv_dx, float2 uv_dy,
                         float4 absent) {
    const Texture2D<float4> image{image_of(frame, map.texture)};
    if (image.index == format::kNoTexture) return absent;
    const Sampler sampler = anisotropic_sampler(Wrap(uint(map.wrap_u)), Wrap(uint(map.wrap_v)));
    return image.sample_grad(sampler, turn_uv(map, uv) + map.offset, turn_uv(map, uv_dx), turn_uv(map, uv_dy));
}

inline float4 sample_map(FramePtr frame, const format::TextureUse& map, const SurfacePoint& point) {
    return sample_map(frame, map, point.uv, point.uv_dx, point.uv_dy, float4(1.0f));
}

inline float4 sample_map(FramePtr frame, const format::TextureUse& map, const SurfacePoint& point, uint second_flag) {
    const bool is_second = second_flag != 0u;
    return sample_map(frame, map, is_second ? point.second_uv : point.uv, is_second ? point.second_uv_dx : point.uv_dx,
                      is_second ? point.second_uv_dy : point.uv_dy, float4(1.0f));
}

/// The unit vector nearest to `direction` that lies across `normal`, or zero.
inline float3 across(float3 direction, float3 normal) {
    const float3 flat = direction - normal * dot(direction, normal);
    return dot(flat, flat) > 1e-20f ? normalize(flat) : float3(0.0f);
}

inline void apply_normal_map(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                             Surface& surface) {
    if (image_of(frame, material->normal_map.texture) == format::kNoTexture) return;
    const float2 tilt =
        float2(sample_map(frame, material->normal_map, point, material->flags & format::kSecondUvNormal).xy) * 2.0f -
        1.0f;
    // The map's green points up the picture, and v runs down it.
    const float3 sideways =
        across(point.u_step, surface.normal) * tilt.x - across(point.v_step, surface.normal) * tilt.y;
    const float outwards = sqrt(max(1.0f - dot(tilt, tilt), 1e-4f));
    surface.normal = normalize(sideways * material->normal_scale + surface.normal * outwards);
}

inline void apply_maps(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                       Surface& surface) {
    surface.albedo *= float3(sample_map(frame, material->base_colour_map, point).xyz);
    surface.emission *=
        float3(sample_map(frame, material->emissive_map, point, material->flags & format::kSecondUvEmissive).xyz);
    const float4 finish = sample_map(frame, material->metallic_roughness_map, point,
                                     material->flags & format::kSecondUvMetallicRoughness);
    surface.roughness *= finish.y;
    surface.metallic *= finish.z;
    surface.occlusion =
        lerp(1.0f, sample_map(frame, material->occlusion_map, point, material->flags & format::kSecondUvOcclusion).x,
             material->occlusion_strength);
    apply_normal_map(frame, material, point, surface);
}

/// A material as glTF has it, before layers and patterns. `colour` and `normal` are the vertices', with the node's
/// tint.
inline Surface mapped_surface(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                              float3 colour, float3 normal) {
    const uint flags = material->flags;
    const float4 base_colour = material->base_colour;
    Surface surface{.albedo = colour * float3(base_colour.xyz),
                    .normal = normal,
                    .emission = material->emissive,
                    .roughness = material->roughness,
                    .metallic = material->metallic,
                    .occlusion = 1.0f,
                    .translucency = 0.0f};
    if ((flags & format::kMaterialTintedGlow) != 0u) surface.emission *= colour;
    if ((flags & format::kMaterialGlowsAtNight) != 0u) surface.emission *= frame->daylight.night;
    apply_maps(frame, material, point, surface);
    // A black metal reflects nothing, so only the emission shows.
    if ((flags & format::kMaterialUnlit) != 0u) return {float3(0.0f), normal, surface.albedo, 1.0f, 1.0f, 0.0f, 0.0f};
    return surface;
}

}  // namespace sprawl::render
