// What goes into a material, and what comes out.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

struct SurfacePoint {
    float3 position;
    float3 from_node;    ///< The way from the node's origin.
    float3 face_normal;  ///< The triangle's own, on the side that is seen.
    float3 to_eye;
    float2 uv;
    float2 uv_dx;  ///< The change to the next pixel.
    float2 uv_dy;
    float3 u_step;  ///< The way along the surface that adds 1 to u.
    float3 v_step;
    float2 ground;    ///< World X and Z, wrapped at kPatternPeriod.
    float height;     ///< World Y.
    float footprint;  ///< The metres that a pixel covers.
    uint seed;
    float shelter = 0.0f;  ///< From 0 in the open to 1 where no rain reaches.
    float2 second_uv;      ///< These three are set only if the material has use for them.
    float2 second_uv_dx;
    float2 second_uv_dy;

    float2 uv_width() const { return max(abs(uv_dx) + abs(uv_dy), 1e-5f); }
};

struct Surface {
    float3 albedo;
    float3 normal;
    float3 emission;  ///< Pre-exposed.
    float roughness;
    float metallic;
    float occlusion;
    float translucency;  ///< The share of light from behind that shines through.
};

}  // namespace sprawl::render
