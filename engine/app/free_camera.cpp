#include <sprawl/app/free_camera.h>

namespace sprawl::app {
namespace {

constexpr float kFastFactor = 6;
constexpr float kSteepestPitch = radians(89.0f);
constexpr float kResponseSeconds = 0.12f;

}  // namespace

FreeCamera::FreeCamera(const scene::Camera& start, float metres_per_second)
    : camera_{start}, metres_per_second_{metres_per_second} {
    const float3 forward = rotate(start.orientation, float3(0.0f, 0.0f, -1.0f));
    bearing_ = atan2(forward.x, -forward.z);
    pitch_ = asin(clamp(forward.y, -1.0f, 1.0f));
}

void FreeCamera::steer(const Input& input, float seconds) {
    const float2 turned = input.turned_in(seconds);
    bearing_ += turned.x;
    pitch_ = clamp(pitch_ - turned.y, -kSteepestPitch, kSteepestPitch);
    const float3 forward{sin(bearing_) * cos(pitch_), sin(pitch_), -cos(bearing_) * cos(pitch_)};
    const float3 right{cos(bearing_), 0.0f, sin(bearing_)};
    camera_.orientation = scene::looking_along(forward);

    const float3 wish = right * input.move.x + float3(0.0f, input.move.y, 0.0f) + forward * input.move.z;
    const float speed = metres_per_second_ * (input.fast ? kFastFactor : 1);
    velocity_ = lerp(wish * (speed / max(length(wish), 1.0f)), velocity_, exp(-seconds / kResponseSeconds));
    camera_.eye = translated(camera_.eye, velocity_ * seconds);
}

}  // namespace sprawl::app
