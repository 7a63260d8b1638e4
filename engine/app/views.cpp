#include <sprawl/app/views.h>
#include <sprawl/format/nodes.h>

#include <array>

namespace sprawl::app {
namespace {

constexpr float kFramingPitch = radians(28.0f);
constexpr float kFramingFill = 0.92f;  ///< Of the picture's half width or height.
constexpr float kSmallestRadius = 1e-4f;

float3 direction_of(float bearing, float pitch_down) {
    return {sin(bearing) * cos(pitch_down), -sin(pitch_down), -cos(bearing) * cos(pitch_down)};
}

float radius_of(const Aabb& bounds) { return bounds.is_empty() ? 1 : max(length(bounds.size()) / 2, kSmallestRadius); }

/// In the camera's axes, from the box's centre.
std::array<float3, 8> corners_of(const Aabb& bounds, Quat camera) {
    std::array<float3, 8> corners{};
    for (uint corner = 0; corner < corners.size(); ++corner) {
        const float3 side = float3(uint3(corner & 1, corner >> 1 & 1, corner >> 2)) - 0.5f;
        corners[corner] = rotate(conjugate(camera), bounds.size() * side);
    }
    return corners;
}

}  // namespace

scene::Camera framing_camera(const Aabb& bounds, float vertical_fov, float aspect_ratio, float bearing) {
    // How far off the axis a point would be if the picture were square.
    const auto off_axis = [&](float3 point) { return max(abs(point.x) / aspect_ratio, abs(point.y)) / kFramingFill; };
    const float3 forward = direction_of(bearing, kFramingPitch);
    scene::Camera camera{.vertical_fov = vertical_fov, .near_plane = near_plane_for(bounds)};

    float distance = radius_of(bounds) * 1.1f;
    for (const float3 corner : corners_of(bounds, scene::looking_along(forward))) {
        distance = max(distance, corner.z + off_axis(corner) / tan(vertical_fov / 2));
    }
    const WorldPosition centre = translated({}, bounds.centre());
    camera.eye = translated(centre, -forward * distance);

    const float3 to_centre = offset_between(camera.eye, centre);
    camera.orientation = scene::looking_along(to_centre);
    if (length(to_centre) < distance * kFramingFill) {
        constexpr float kWidestFov = radians(150.0f);
        for (const float3 corner : corners_of(bounds, camera.orientation)) {
            const float needed = 2 * atan2(off_axis(corner), length(to_centre) - corner.z);
            camera.vertical_fov = max(camera.vertical_fov, min(needed, kWidestFov));
        }
    }
    return camera;
}

scene::Camera skyline_camera(const format::Manifest& manifest) {
    constexpr float kBearing = radians(-62.0f), kPitch = radians(11.0f), kFov = radians(45.0f);
    constexpr float kFarthest = 1100, kShareOfWorld = 0.36f, kShareOfHeight = 0.65f, kRise = 0.08f;
    const Aabb& bounds = manifest.summary.bounds;
    const float distance = min(kFarthest, kShareOfWorld * min(bounds.size().x, bounds.size().z));
    const float3 target = manifest.summary.densest_spot;
    float3 eye = target - direction_of(kBearing, 0) * distance;
    eye.y = lerp(target.y, bounds.high.y, kShareOfHeight) + distance * kRise;
    const float pitch = max(kPitch, atan2(eye.y - target.y, distance) - kFov / 4);
    return {.eye = translated({}, eye),
            .orientation = scene::looking_along(direction_of(kBearing, pitch)),
            .vertical_fov = kFov};
}

float near_plane_for(const Aabb& bounds) { return min(scene::Camera{}.near_plane, radius_of(bounds) / 50); }

float distance_scale_to_show_all(const Aabb& bounds, WorldPosition eye) {
    const float farthest = length(offset_between({}, eye) - bounds.centre()) + radius_of(bounds);
    // A power of two changes seldom as the eye moves, and each change has every node tested again.
    return exp2(ceil(log2(max(2 * farthest / format::distance_or_default(0, 0), 1.0f))));
}

float distance_scale_for_lens(float vertical_fov, uint picture_height) {
    const float focal_pixels = static_cast<float>(picture_height) / 2 / tan(vertical_fov / 2);
    constexpr float kSameLens = 1.01f;
    return focal_pixels > format::kReferenceFocalPixels * kSameLens ? focal_pixels / format::kReferenceFocalPixels : 1;
}

render::Inset rear_view_mirror(const scene::Camera& camera) {
    const float3 ahead = rotate(camera.orientation, float3(0.0f, 0.0f, -1.0f));
    const scene::Camera behind{camera.eye, scene::looking_along(-ahead), radians(20.0f), camera.near_plane};
    return {
        .name = "mirror", .camera = behind, .corner = {0.375f, 0.025f}, .size = {0.25f, 0.125f}, .is_mirrored = true};
}

}  // namespace sprawl::app
