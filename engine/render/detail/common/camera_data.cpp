#include <sprawl/render/detail/common/camera_data.h>
#include <sprawl/render/detail/common/noise.h>

namespace sprawl::render {
namespace {

float wrapped_metres(int fixed) {
    constexpr int kPeriod = int(kPatternPeriod * kFixedStepsPerMetre);
    return float(fixed & (kPeriod - 1)) / kFixedStepsPerMetre;
}

}  // namespace

float2 jitter_of(uint frame_number) {
    const uint index = frame_number % 16 + 1;
    return {halton(index, 2) - 0.5f, halton(index, 3) - 0.5f};
}

CameraData make_camera_data(const scene::Camera& camera, const scene::Camera& previous, uint2 size, float2 jitter) {
    const float2 pixels{size};
    const float aspect_ratio = pixels.x / pixels.y;
    const float4x4 steady = projection(camera, aspect_ratio) * view_rotation(camera);

    float4x4 shift = float4x4::identity();
    shift.columns[3] = float4(-2.0f * jitter / pixels, 0.0f, 1.0f);
    float4x4 to_previous_eye = float4x4::identity();
    to_previous_eye.columns[3] = float4(offset_between(previous.eye, camera.eye), 1.0f);

    const float texel = 2.0f * tan(camera.vertical_fov * 0.5f) / pixels.y;
    const float2 first = (jitter + 0.5f - pixels * 0.5f) * texel;
    const int3 eye = camera.eye.fixed;
    return {.view = {.to_clip = shift * steady, .size = size, .near_plane = camera.near_plane, .texel = texel},
            .to_steady_clip = steady,
            .to_previous_clip = projection(previous, aspect_ratio) * view_rotation(previous) * to_previous_eye,
            .first_ray = rotate(camera.orientation, float3(first.x, -first.y, -1.0f)),
            .ray_step_x = rotate(camera.orientation, float3(texel, 0.0f, 0.0f)),
            .ray_step_y = rotate(camera.orientation, float3(0.0f, -texel, 0.0f)),
            .eye = camera.eye,
            .pattern_origin = {wrapped_metres(eye.x), float(eye.y) / kFixedStepsPerMetre, wrapped_metres(eye.z)}};
}

}  // namespace sprawl::render
