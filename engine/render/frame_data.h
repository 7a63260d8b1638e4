// The constants of one frame. Positions are in world axes with the eye at the origin, and light is pre-exposed: scaled
// so that 1 is white on screen.
#pragma once

#include <sprawl/render/detail/common/daylight_data.h>
#include <sprawl/render/detail/common/pixels.h>
#include <sprawl/render/detail/common/scene_data.h>
#include <sprawl/render/detail/common/shadow_data.h>

namespace sprawl::render {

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

/// Games may read `camera`, `number`, `seconds`, `step_seconds` and `daylight.night`. The rest is not API.
struct FrameData {
    SceneData scene;
    CameraData camera;
    ShadowData shadows;
    DaylightData daylight;
    uint number;         ///< Frames since the last cut.
    uint is_still;       ///< Neither the camera nor the scene has changed in those frames.
    uint has_bounce;     ///< Whether light that has bounced counts.
    float seconds;       ///< Wraps every hour.
    float step_seconds;  ///< Since the previous frame; 0 after a cut.
    float reach;         ///< Placeholders::reach.
};

using FramePtr = Ptr<const FrameData>;

/// The view's pixel under a pixel of a picture that may have another size.
inline int2 view_pixel(FramePtr frame, int2 pixel, uint2 size) {
    return int2(centre_uv(pixel, size) * float2(frame->camera.view.size));
}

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
