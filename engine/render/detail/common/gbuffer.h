// How a Surface is stored between the material pass and its readers.
#pragma once

#include <sprawl/render/surface.h>

namespace sprawl::render {

/// `Image` is a graph handle on the host, and a readable or writable texture in a shader.
template <template <class> class Image>
struct GBuffer {
    Image<float> depth;    ///< As rasterised: 0 is sky, where the rest is undefined apart from the motion.
    Image<float4> albedo;  ///< Its square root, and occlusion.
    Image<float2> normal;  ///< Octahedral.
    Image<float4> finish;  ///< Roughness, metallic, translucency.
    Image<float3> emission;
    Image<float2> motion;  ///< Pixels moved since the previous frame.
};

inline void store_surface(const GBuffer<RWTexture2D>& gbuffer, int2 pixel, const Surface& surface) {
    gbuffer.albedo.store(pixel, float4(sqrt(saturate(surface.albedo)), surface.occlusion));
    gbuffer.normal.store(pixel, format::to_octahedron(surface.normal));
    gbuffer.finish.store(pixel, float4(surface.roughness, surface.metallic, surface.translucency, 0.0f));
    gbuffer.emission.store(pixel, surface.emission);
}

template <template <class> class Image>
Surface load_surface(const GBuffer<Image>& gbuffer, int2 pixel) {
    const float4 albedo = gbuffer.albedo.load(pixel);
    const float4 finish = gbuffer.finish.load(pixel);
    return {.albedo = float3(albedo.xyz) * float3(albedo.xyz),
            .normal = format::from_octahedron(gbuffer.normal.load(pixel)),
            .emission = gbuffer.emission.load(pixel),
            .roughness = finish.x,
            .metallic = finish.y,
            .occlusion = albedo.w,
            .translucency = finish.z};
}

}  // namespace sprawl::render
