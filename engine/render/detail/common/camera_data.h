#pragma once

#include <sprawl/render/frame_data.h>
#include <sprawl/scene/camera.h>

namespace sprawl::render {

/// Where in its pixel a frame takes its sample, from -0.5 to 0.5.
[[nodiscard]] float2 jitter_of(uint frame_number);

[[nodiscard]] CameraData make_camera_data(const scene::Camera& camera, const scene::Camera& previous, uint2 size,
                                          float2 jitter);

}  // namespace sprawl::render
