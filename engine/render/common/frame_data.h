// The constants of one frame. Positions are in world axes with the eye at the origin, and light is pre-exposed: scaled
// so that 1 is white on screen.
#pragma once

#include <sprawl/render/proxies/scene_data.h>

namespace sprawl::render {

/// What culling and rasterising need to know of the camera or of a shadow cascade.
struct alignas(16) View {
    float4x4 to_clip;  ///< +Y is down, and greater depth is nearer.
    uint2 size;
    float near_plane;  ///< 0 in an orthographic view.
    float texel;       ///< The metres that a pixel covers: everywhere if orthographic, or else at a distance of 1 m.
    uint first_pixel;  ///< Where the view starts in its target.
};

struct CameraData {
    View view;                  ///< Jittered.
    float4x4 to_steady_clip;    ///< Without the jitter.
    float4x4 to_previous_clip;  ///< Likewise for the previous frame, from this frame's eye.
    float3 first_ray;           ///< Through pixel (0, 0), to a depth of 1 m.
    float3 ray_step_x;
    float3 ray_step_y;
    WorldPosition eye;
    float3 pattern_origin;  ///< The eye's position, with X and Z wrapped at kPatternPeriod.
};

constexpr uint kMaxCascades = 4;

struct ShadowData {
    View cascades[kMaxCascades];
    uint cascade_count;
    float depth_a_metre;
};

/// The inputs of the sky's model.
struct Atmosphere {
    float3 to_sun;
    float overcast;  ///< From 0 for a clear sky to 1.
    float haze;      ///< The air's extinction for each metre at ground level.
};

struct DaylightData {
    Atmosphere atmosphere;
    float3 to_light;     ///< Towards the sun or, at night, the moon.
    float3 illuminance;  ///< From that light, on a surface that faces it.
    /// The mean radiance of the sky and the ground seen by surfaces that face +X, -X, +Y, -Y, +Z and -Z.
    float3 ambient[6];
    float exposure;  ///< From cd/m² to pre-exposed light.
    float night;     ///< From 0 to 1 as the lamps come on.
    float wetness;
};

struct FrameData {
    SceneData scene;
    CameraData camera;
    ShadowData shadows;
    DaylightData daylight;
    uint number;    ///< Frames since the last cut.
    uint is_still;  ///< Neither the camera nor the scene has changed in those frames.
    float seconds;  ///< Wraps every hour.
};

using FramePtr = Ptr<const FrameData>;

inline bool is_inside(int2 pixel, uint2 size) { return uint(pixel.x) < size.x && uint(pixel.y) < size.y; }
inline int2 this_pixel() { return int2(uint2(thread_id().xy)); }
inline float2 centre_uv(int2 pixel, uint2 size) { return (float2(pixel) + 0.5f) / float2(size); }

inline float3 ray_through(FramePtr frame, int2 pixel) {
    return frame->camera.first_ray + frame->camera.ray_step_x * float(pixel.x) +
           frame->camera.ray_step_y * float(pixel.y);
}

/// `depth` is as rasterised, and not the 0 of the sky.
inline float to_metres_deep(FramePtr frame, float depth) { return frame->camera.view.near_plane / depth; }

inline float3 position_at(FramePtr frame, int2 pixel, float depth) {
    return ray_through(frame, pixel) * to_metres_deep(frame, depth);
}

}  // namespace sprawl::render
