#include <sprawl/scene/camera.h>

namespace sprawl::scene {

Quat looking_along(float3 direction) {
    const float level_length = length(float2(direction.x, direction.z));
    const float yaw = level_length > 0.0f ? atan2(-direction.x, -direction.z) : 0.0f;
    const float pitch = atan2(direction.y, level_length);
    return Quat::from_axis_angle(float3(0.0f, 1.0f, 0.0f), yaw) *
           Quat::from_axis_angle(float3(1.0f, 0.0f, 0.0f), pitch);
}

float focal_length(const Camera& camera) { return camera.lens.sensor_height / (2 * tan(camera.vertical_fov / 2)); }

float4x4 view_rotation(const Camera& camera) {
    const Quat to_view = conjugate(camera.orientation);
    return {{float4(rotate(to_view, float3(1.0f, 0.0f, 0.0f)), 0.0f),
             float4(rotate(to_view, float3(0.0f, 1.0f, 0.0f)), 0.0f),
             float4(rotate(to_view, float3(0.0f, 0.0f, 1.0f)), 0.0f), float4(0.0f, 0.0f, 0.0f, 1.0f)}};
}

float4x4 projection(const Camera& camera, float aspect_ratio) {
    const float focal_length = 1.0f / tan(camera.vertical_fov * 0.5f);
    return {{float4(focal_length / aspect_ratio, 0.0f, 0.0f, 0.0f), float4(0.0f, -focal_length, 0.0f, 0.0f),
             float4(0.0f, 0.0f, 0.0f, -1.0f), float4(0.0f, 0.0f, camera.near_plane, 0.0f)}};
}

}  // namespace sprawl::scene
