#pragma once

#include <sprawl/math/functions.h>
#include <sprawl/math/matrix.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstddef>

namespace sprawl::scene {

/// A thin lens, for depth of field. Its focal length follows from the sensor and the field of view.
struct Lens {
    float f_number = 16;       ///< The focal length over the aperture's width: 1.4 is wide open.
    float focus_distance = 0;  ///< In metres. 0 focuses on what is in the middle of the picture.
    float sensor_height = 0.024f;
};

/// Unrotated, a camera looks north along -Z with +Y up.
struct Camera {
    WorldPosition eye{};
    Quat orientation{};
    float vertical_fov = radians(60.0f);
    float near_plane = 0.1f;  ///< There is no far plane.
    Lens lens{};
};

/// Cameras beside the main one that each have a picture of their own.
constexpr std::size_t kMaxSensors = 8;

/// The level orientation that looks along `direction`. Looking straight down, north is at the top.
[[nodiscard]] Quat looking_along(float3 direction);

[[nodiscard]] inline float aspect_ratio(uint2 size) { return float(size.x) / float(size.y); }

/// In metres.
[[nodiscard]] float focal_length(const Camera& camera);

/// From world axes, with the eye at the origin, to the camera's.
[[nodiscard]] float4x4 view_rotation(const Camera& camera);

/// From the camera's axes to Vulkan's clip space: +Y is down, and depth falls from 1 at the near plane to 0 at
/// infinity.
[[nodiscard]] float4x4 projection(const Camera& camera, float aspect_ratio);

}  // namespace sprawl::scene
